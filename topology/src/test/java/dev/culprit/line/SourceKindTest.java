package dev.culprit.line;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceKindTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SYSLOG  |                | Nov  2 08:00:00 f01 sshd[1]: hello
            JOB     | slurm-7001.out | step 12
            FILE    | opensm.log     | SUBNET UP
            JOURNAL |                | {"_TRANSPORT":"kernel","MESSAGE":"x"}
            POD     |                | {"log":"x","kubernetes":{"host":"f01"}}
            JOB     |                | {"log":{"file":{"path":"/var/log/jobs/4412.out"}},"message":"x"}
            FILE    |                | {"file":"/var/log/messages","message":"x"}
            """)
    void isToldFromTheRecordAlone(SourceKind kind, String source, String value) {
        assertThat(SourceKind.of(value.getBytes(UTF_8), source)).isEqualTo(kind);
    }
}
