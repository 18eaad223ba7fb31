package sots.replayd.lab.ssh;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.LabSettings;

/** Reads one host of a ProxyJump: {@code [ssh://][user@]host[:port]}, with an IPv6 address in brackets. */
final class JumpHost {
    private static final Pattern FORM = Pattern.compile("(?:ssh://)?(?:(?<user>.+)@)?"
            + "(?:\\[(?<address>[\\w:][\\w.:%-]*)]|(?<host>\\w[\\w.-]*))(?::(?<port>\\d{1,5}))?/?");

    private JumpHost() {}

    /** As with ssh, a jump host shares only the configuration file with the host behind it. */
    static LabSettings.Ssh parse(String text, @Nullable String config) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw unreadable(text);
        }
        Integer port = form.group("port") == null ? null : Integer.valueOf(form.group("port"));
        if (port != null && (port < 1 || port > 0xffff)) {
            throw unreadable(text);
        }
        // A host may not start with a colon, and ::1 is the same address as 0::1.
        String host = form.group("host") != null
                ? form.group("host")
                : form.group("address").replaceFirst("^::", "0::");
        return new LabSettings.Ssh(host, port, form.group("user"), null, null, config);
    }

    private static LabFault unreadable(String text) {
        return new LabFault(
                LabFault.Severity.LASTING,
                "a ProxyJump in the SSH configuration has \"" + text + "\"; expected [user@]host[:port]");
    }
}
