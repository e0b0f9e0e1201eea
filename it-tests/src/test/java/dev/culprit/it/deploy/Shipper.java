package dev.culprit.it.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.culprit.base.Text;
import dev.culprit.it.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * A real syslog daemon with its configuration as shipped. Only the broker's address and the paths differ: a folder stands
 * for /var/log, and holds the socket and the kernel's channel.
 */
record Shipper(Kind kind, Path folder, Running process) implements AutoCloseable {
    enum Kind {
        RSYSLOG,
        SYSLOG_NG
    }

    /** What a distribution's own file does, but that it takes the senders' stamps and leaves their newlines alone. */
    private static final String RSYSLOG_MAIN = """
            global(workDirectory="FOLDER" parser.escapeControlCharactersOnReceive="off")
            module(load="imuxsock" SysSock.Name="FOLDER/socket" SysSock.IgnoreTimestamp="off"
                   SysSock.UseSpecialParser="off" SysSock.ParseHostname="on")
            module(load="imklog" LogPath="FOLDER/kmsg")
            include(file="FOLDER/culprit.conf")
            """;

    private static final String SYSLOG_NG_MAIN = """
            @version: 3.38
            options { keep-hostname(yes); use-dns(no); };
            source s_src { unix-dgram("FOLDER/socket" flags(expect-hostname)); };
            @include "FOLDER/culprit.conf"
            """;

    static Shipper start(Kind kind, Path parent, String servers) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(parent, "node");
        Files.createDirectories(folder.resolve("log/slurm"));
        Files.createFile(folder.resolve("log/opensm.log"));
        Files.createFile(folder.resolve("log/slurm/slurmctld.log"));
        boolean rsyslog = kind == Kind.RSYSLOG;
        new Running(folder, rsyslog ? "mkfifo" : "touch", "kmsg").output();
        Files.writeString(
                folder.resolve("culprit.conf"),
                Text.read(Running.ROOT.resolve("deploy/shippers/" + (rsyslog ? "rsyslog.conf" : "syslog-ng.conf")))
                        .replace("kafka:9092", servers)
                        .replace("/var/log", folder + "/log")
                        .replace("/dev/kmsg", folder + "/kmsg"));
        Path main = Files.writeString(
                folder.resolve("main.conf"),
                (rsyslog ? RSYSLOG_MAIN : SYSLOG_NG_MAIN).replace("FOLDER", folder.toString()));
        // The shell holds the pipe open for rsyslog, which would otherwise wait for a writer.
        String command = rsyslog
                ? "exec 3<>kmsg rsyslogd -n -f \"$0\" -i NONE"
                : "exec syslog-ng -F -e --no-caps -f \"$0\" -R \"$PWD/persist\" -p \"$PWD/pid\" -c \"$PWD/control\"";
        Shipper shipper = new Shipper(kind, folder, new Running(folder, "sh", "-c", command, main));
        await().atMost(Running.PATIENCE).until(() -> !shipper.process.isAlive() || Files.exists(shipper.socket()));
        assertThat(shipper.process.isAlive()).as(shipper.process::err).isTrue();
        return shipper;
    }

    Path socket() {
        return folder.resolve("socket");
    }

    Path log(String name) {
        return folder.resolve("log").resolve(name);
    }

    /** Each is one datagram, as any local user can send. */
    void fromUser(Iterable<String> messages) throws IOException, InterruptedException {
        Path file = Files.writeString(folder.resolve("datagrams"), String.join("\0", messages));
        String send = """
                $out = IO::Socket::UNIX->new(Type => SOCK_DGRAM, Peer => 'socket') or die $!;
                while (<>) { chomp; $out->send($_) or die $! }
                """;
        new Running(folder, "perl", "-0", "-MIO::Socket::UNIX", "-e", send, file).output();
    }

    void fromKernel(String message) throws IOException {
        String head = kind == Kind.RSYSLOG ? "<3>[ 812.000001] " : "3,900,812000001,-;";
        Files.writeString(folder.resolve("kmsg"), head + message + "\n", StandardOpenOption.APPEND);
    }

    @Override
    public void close() {
        process.close();
    }
}
