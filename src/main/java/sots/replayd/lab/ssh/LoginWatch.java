package sots.replayd.lab.ssh;

import com.jcraft.jsch.Logger;

/**
 * Tells a refused login from a broken one. When the connection fails while a key is being checked, JSch throws the same
 * "Auth fail" as for a refusal, and only its log has the cause.
 */
final class LoginWatch implements Logger {
    private volatile boolean broke;

    @Override
    public boolean isEnabled(int level) {
        return level == WARN;
    }

    @Override
    public void log(int level, String message) {
        if (message.matches("(?s)an exception during authentication\\s+java\\.(io|net)\\..*")) {
            broke = true;
        }
    }

    boolean brokeOff() {
        return broke;
    }

    boolean isRefusal(Exception e) {
        String message = String.valueOf(e.getMessage());
        // After MaxAuthTries keys, OpenSSH hangs up instead of saying no.
        return !broke && (message.startsWith("Auth ") || message.contains("Too many authentication failures"));
    }
}
