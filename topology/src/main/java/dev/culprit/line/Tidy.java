package dev.culprit.line;

import java.util.regex.Pattern;

/** Undoes what terminals, mail and issue trackers do to a line. */
final class Tidy {
    private static final Pattern COLOUR = Pattern.compile("(?:\\e|#033|\\^\\[)\\[[0-9;]{0,32}[A-Za-z]");
    private static final Pattern LINK = Pattern.compile("\\[([^\\[\\]]{1,100})]\\(https?://[^)\\s]{1,200}\\)");
    private static final Pattern QUOTED_PRINTABLE = Pattern.compile("=(?:3D|20$)");

    private Tidy() {}

    /** The result has single spaces, and keeps one at either end: a line cut at a fixed width may need it. */
    static String of(String raw) {
        String text = raw;
        if (text.indexOf('\u001b') >= 0 || text.indexOf('#') >= 0 || text.indexOf('^') >= 0) {
            text = COLOUR.matcher(text)
                    .replaceAll("")
                    .replace("#012", " ")
                    .replace("#011", " ")
                    .replace("#015", "");
        }
        if (text.contains("](http")) {
            text = LINK.matcher(text).replaceAll("$1");
        }
        if (text.contains("=3D") || text.contains("=20")) {
            text = QUOTED_PRINTABLE
                    .matcher(text)
                    .replaceAll(found -> found.group().equals("=3D") ? "=" : " ");
        }
        if (text.indexOf('&') >= 0) {
            text = text.replace("&lt;", "<")
                    .replace("&gt;", ">")
                    .replace("&quot;", "\"")
                    .replace("&amp;", "&");
        }
        return singleSpaced(text);
    }

    private static String singleSpaced(String text) {
        char[] chars = text.toCharArray();
        int length = 0;
        boolean afterBlank = true;
        int at = 0;
        while (at < chars.length) {
            char next = chars[at++];
            if (next == '>' && afterBlank) {
                while (at < chars.length && chars[at] == '>') {
                    at++;
                }
                if (length == 0 && at < chars.length && chars[at] == ' ') {
                    at++;
                }
            } else if (isBlank(next)) {
                if (length == 0 || chars[length - 1] != ' ') {
                    chars[length++] = ' ';
                }
                afterBlank = true;
            } else if (next != '\uFEFF') {
                chars[length++] = next;
                afterBlank = false;
            }
        }
        return new String(chars, 0, length);
    }

    private static boolean isBlank(char value) {
        return value <= ' ' || (value >= 0x7f && Character.isSpaceChar(value));
    }
}
