package dev.culprit.base;

/** Stored data is from a later release. Whatever meets it must stop: skipping it would lose it. */
public final class NewerFormatException extends RuntimeException {
    private static final long serialVersionUID = 1;

    NewerFormatException(String message) {
        super(message);
    }
}
