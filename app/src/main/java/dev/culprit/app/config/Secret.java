package dev.culprit.app.config;

/** Text that must never be logged or shown. */
public record Secret(String reveal) {
    @Override
    public String toString() {
        return "(secret)";
    }
}
