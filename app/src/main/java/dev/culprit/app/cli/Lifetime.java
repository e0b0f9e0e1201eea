package dev.culprit.app.cli;

import dev.culprit.app.service.Service;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** Runs a service until Ctrl-C, its death, or the end of its work, and stops it cleanly in each case. */
final class Lifetime {
    /** What to do once the service has started. It completes {@code done} if there is an end to it. */
    interface Work {
        void begin(CompletableFuture<String> done) throws InterruptedException;
    }

    private Lifetime() {}

    static int run(Service service, Surroundings around, Work work, Runnable cleanUp) throws InterruptedException {
        AtomicBoolean ending = new AtomicBoolean();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            boolean signalled = !ending.getAndSet(true);
            service.close();
            cleanUp.run();
            if (signalled) {
                around.tell("Stopped.");
                // Being told to stop is no failure, and the JVM would report 130 or 143.
                Runtime.getRuntime().halt(0);
            }
        }));
        try {
            CompletableFuture<String> done = new CompletableFuture<>();
            work.begin(done);
            CompletableFuture.anyOf(done, service.death()).join();
            service.throwIfRefused();
            String death = service.whyDead();
            if (death != null) {
                around.tell("culprit: " + death);
            }
            return death == null ? 0 : Main.FAULT;
        } catch (RuntimeException e) {
            // What fails because a signal is closing the service is no news.
            if (ending.get()) {
                return 0;
            }
            throw e;
        } finally {
            ending.set(true);
        }
    }

    /** Waits until the service reads its input, or has died. */
    static void awaitReady(Service service) throws InterruptedException {
        while (service.whyNotReady() != null && service.whyDead() == null) {
            Thread.sleep(50);
        }
    }
}
