package dev.culprit.bench.speed;

import dev.culprit.base.Json;

/** How a shipper puts lines into records. */
enum Shape {
    LINE("One syslog line a record", 1),
    JSON("One Fluent Bit JSON line a record", 1),
    PACKED("200 lines a record", 200);

    final String title;
    final int linesPerRecord;

    Shape(String title, int linesPerRecord) {
        this.title = title;
        this.linesPerRecord = linesPerRecord;
    }

    /** The JSON is that of Fluent Bit's tail input, with a file and a host. */
    String wrap(String line, long number) {
        if (this != JSON) {
            return line;
        }
        int host = line.indexOf(' ') + 1;
        return "{\"@timestamp\":" + (1_767_225_600 + number / 900_000) + "." + (100_000 + number % 900_000)
                + ",\"file\":\"/var/log/messages\",\"log\":" + Json.text(line) + ",\"host\":\""
                + line.substring(host, line.indexOf(' ', host)) + "\"}";
    }
}
