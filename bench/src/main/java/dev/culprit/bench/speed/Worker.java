package dev.culprit.bench.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.culprit.base.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A JVM for one live contender. It lasts over many runs, so that the contender is as warm as a service is, and shares
 * its heap and compiled code with no other.
 */
public final class Worker implements AutoCloseable {
    /** One run, as it is sent to the JVM. */
    record Order(Reader reader, Topic input, Shape shape, int threads, String state) {}

    private final Process process;
    private final BufferedReader results;

    Worker(String classPath, List<String> javaOptions) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Lab.jdkTool("java"));
        command.addAll(javaOptions);
        command.addAll(List.of("-cp", classPath, Worker.class.getName()));
        process = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
        results = process.inputReader(UTF_8);
    }

    Result run(Order order) throws IOException {
        process.getOutputStream().write((Json.text(order) + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
        // The JVM's own options may make it print.
        for (String line = results.readLine(); line != null; line = results.readLine()) {
            if (line.startsWith("{")) {
                return Json.read(line.getBytes(UTF_8), Result.class);
            }
        }
        throw new IOException(order.reader().title + " failed");
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().join();
    }

    public static void main(String[] arguments) throws Exception {
        // Kafka's and Flink's threads would keep a failed JVM alive.
        Thread.currentThread().setUncaughtExceptionHandler((thread, problem) -> {
            problem.printStackTrace(System.err);
            System.exit(1);
        });
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = orders.readLine(); line != null; line = orders.readLine()) {
            Order order = Json.read(line.getBytes(UTF_8), Order.class);
            System.out.println(
                    Json.text(order.reader.read(order.input, order.shape, order.threads, Path.of(order.state))));
        }
        System.exit(0);
    }
}
