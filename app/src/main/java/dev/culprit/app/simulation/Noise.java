package dev.culprit.app.simulation;

import java.util.List;

/** The rest of a syslog: everyday messages, and near misses that a careless rule would take for faults. */
public final class Noise {
    // In a template, %d is a number, %s a small one, %x hexadecimal, %u a user, %a an address and %p a path.
    private static final List<String> EVERYDAY = List.of(
            "systemd[1]: Started Session %d of User %u.",
            "systemd[1]: session-%d.scope: Deactivated successfully.",
            "systemd[1]: Starting system activity accounting tool...",
            "systemd[1]: sysstat-collect.service: Consumed %s.%ds CPU time.",
            "systemd-logind[%d]: Removed session %d.",
            "sshd[%d]: Accepted publickey for %u from %a port %d ssh2: ED25519 SHA256:%x%x%x%x",
            "sshd[%d]: pam_unix(sshd:session): session opened for user %u(uid=%d) by (uid=0)",
            "sshd[%d]: Received disconnect from %a port %d:11: disconnected by user",
            "CROND[%d]: (root) CMD (run-parts /etc/cron.hourly)",
            "chronyd[%d]: Selected source %a",
            "sudo[%d]: %u : TTY=pts/%s ; PWD=%p ; USER=root ; COMMAND=/usr/bin/systemctl status munge",
            "audit[%d]: SYSCALL arch=c000003e syscall=%s success=yes exit=0 a0=%x a1=%x items=1 ppid=%d pid=%d auid=%d comm=\"bash\" exe=\"/usr/bin/bash\" key=(null)",
            "kernel: perf: interrupt took too long (%d > %d), lowering kernel.perf_event_max_sample_rate to %d",
            "kernel: XFS (nvme0n1p%s): Ending clean mount",
            "kernel: IN=eno1 OUT= SRC=%a DST=%a LEN=%s TOS=0x00 PREC=0x00 TTL=64 ID=%d PROTO=UDP SPT=%d DPT=%d",
            "automount[%d]: mounted %p",
            "sssd_be[%d]: Enumeration of group hpc%s finished in %s ms",
            "puppet-agent[%d]: Applied catalog in %s.%s seconds",
            "node_exporter[%d]: level=info caller=collector.go:%s msg=\"collector succeeded\" name=meminfo duration_seconds=0.%d",
            "rsyslogd[%d]: imjournal: journal files changed, reloading... [v8.2310.0-4.el9]",
            "smartd[%d]: Device: /dev/nvme0, Temperature changed +1 Celsius to %s Celsius",
            "nhc[%d]: Node Health Check completed successfully (%ss).",
            "python: iteration %d/100000 | consumed samples: %d | elapsed time per iteration (ms): %d.%s | lm loss: 2.%d | grad norm: 0.%d",
            "python: saving checkpoint at iteration %d to %p/ckpt-%x.pt",
            "solver: Step %d  Time = %s.%d  Courant Number mean: 0.%d max: 0.%d",
            "solver: GAMG:  Solving for p, Initial residual = 0.00%d, Final residual = %s.%de-07, No Iterations %s",
            "solver: Writing %p/field_%d.h5 (%d MB)");
    private static final List<String> NEAR_MISSES = List.of(
            "kernel: IPv6: ADDRCONF(NETDEV_UP): ib0: link is not ready",
            "kernel: ib0: multicast join failed for ff12:401b:ffff:0000:0000:0000:ffff:ffff, status -22",
            "kernel: mlx5_core 0000:3b:00.0: mlx5_cmd_check:810:(pid %d): ACCESS_REG(0x805) op_mod(0x1) failed, status bad operation(0x2), syndrome (0x305684), err(-22)",
            "kernel: mlx5_core 0000:3b:00.0: PCIe slot power capability was not advertised.",
            "kernel: docker0: port %s(veth%x) entered disabled state",
            "kernel: INFO: task python:%d blocked for more than 120 seconds.",
            "kernel: sshd[%d]: segfault at 0 ip 00007f%x sp 00007ffc%x error 4 in libc.so.6",
            "kernel: EDAC MC1: 1 CE memory read error on CPU_SrcID#1_MC#1_Chan#2_DIMM#0 (channel:2 slot:0 page:0x%x offset:0xdc0 grain:32)",
            "kernel: Lustre: Skipped %s previous similar messages",
            "kernel: LustreError: 11-0: fs1-MDT0000-mdc-ffff8800: operation mds_getxattr to node 10.1.250.1@o2ib failed: rc = -13",
            "kernel: rpcrdma: connection to 10.1.250.2:20049 closed (-103)",
            "NetworkManager[%d]: <info>  [%d.%d] device (veth%x): carrier: link connected",
            "sshd[%d]: error: kex_exchange_identification: Connection closed by remote host",
            "sudo[%d]: %u : TTY=pts/%s ; PWD=%p ; USER=root ; COMMAND=/usr/bin/grep -c handle_wc /var/log/messages",
            "python: urllib3.exceptions.MaxRetryError: HTTPConnectionPool(host='%a', port=5000): Max retries exceeded with url: /api",
            "python: NCCL INFO NCCL_IB_RETRY_CNT set by environment to 7.",
            "solver: retry count for %p/restart.h5 is %s, status 12 of 40 files done",
            "solver: estimated error %s.%de-05 exceeded tolerance, halving the time step");
    private static final List<String> USERS =
            List.of("amara", "bwong", "cmueller", "dpatel", "eivanova", "fsilva", "root");
    private static final List<String> FOLDERS = List.of("/home/", "/scratch/", "/lustre/fs1/projects/");

    private final Dice dice;
    private final double nearMissShare;
    private final List<String> everyday;
    private final List<String> nearMisses;

    public Noise(long seed, double nearMissShare) {
        this(seed, nearMissShare, EVERYDAY, NEAR_MISSES);
    }

    /** With other templates. */
    public Noise(long seed, double nearMissShare, List<String> everyday, List<String> nearMisses) {
        this.everyday = everyday;
        this.nearMisses = nearMisses;
        this.dice = new Dice(seed);
        this.nearMissShare = nearMissShare;
    }

    /** A message with its tag, without time or host. */
    public String next() {
        String template = dice.pick(dice.chance(nearMissShare) ? nearMisses : everyday);
        StringBuilder text = new StringBuilder(template.length() + 48);
        int from = 0;
        for (int mark = template.indexOf('%'); mark >= 0; mark = template.indexOf('%', from)) {
            fill(text.append(template, from, mark), template.charAt(mark + 1));
            from = mark + 2;
        }
        return text.append(template, from, template.length()).toString();
    }

    private void fill(StringBuilder text, char field) {
        switch (field) {
            case 'd' -> text.append(dice.between(100, 65_000));
            case 's' -> text.append(dice.between(1, 60));
            case 'x' -> text.append(Integer.toHexString(dice.between(1 << 24, Integer.MAX_VALUE - 1)));
            case 'u' -> text.append(dice.pick(USERS));
            case 'a' -> text.append("10.0.").append(dice.below(4)).append('.').append(dice.between(1, 250));
            case 'p' ->
                text.append(dice.pick(FOLDERS))
                        .append(dice.pick(USERS))
                        .append("/run")
                        .append(dice.below(400));
            default -> throw new IllegalArgumentException("unknown field %" + field);
        }
    }
}
