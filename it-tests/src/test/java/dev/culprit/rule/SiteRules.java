package dev.culprit.rule;

import java.util.List;

/** Reads a file of rules without the built-in ones, which would take the fuzzer a thousand times as long. */
public final class SiteRules {
    private static final Codes CODES = Codes.load();

    private SiteRules() {}

    public static List<Rule> read(String text) {
        return new RuleFile("rules.yaml", text, CODES).rules();
    }
}
