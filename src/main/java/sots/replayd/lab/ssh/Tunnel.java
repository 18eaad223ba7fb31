package sots.replayd.lab.ssh;

import com.jcraft.jsch.Channel;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Proxy;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SocketFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import org.jspecify.annotations.Nullable;

/** Carries a session through a jump host, as {@code ssh -W} does. No port is opened on this host. */
final class Tunnel implements Proxy {
    /** Why a server refuses a channel, from RFC 4254. */
    private static final int PROHIBITED = 1;

    private static final int CONNECT_FAILED = 2;

    private final Session jump;
    private final Runnable onClose;
    private final TunnelInput input = new TunnelInput();
    private OutputStream output = OutputStream.nullOutputStream();

    /** The jump host's own rules forbid the tunnel. */
    static final class Prohibited extends JSchException {
        private static final long serialVersionUID = 1L;
    }

    Tunnel(Session jump, Runnable onClose) {
        this.jump = jump;
        this.onClose = onClose;
    }

    @Override
    public void connect(@Nullable SocketFactory unused, String host, int port, int timeout)
            throws JSchException, IOException {
        Channel channel = jump.getStreamForwarder(host, port);
        channel.setOutputStream(input.feed());
        output = channel.getOutputStream();
        try {
            channel.connect(timeout);
        } catch (JSchException e) {
            throw switch (channel.getExitStatus()) {
                case PROHIBITED -> new Prohibited();
                case CONNECT_FAILED -> new JSchException("the jump host could not connect to it");
                default ->
                    new JSchException(
                            jump.isConnected()
                                    ? "the jump host did not connect to it in time"
                                    : "the connection to the jump host was lost");
            };
        }
    }

    @Override
    public InputStream getInputStream() {
        return input;
    }

    @Override
    public OutputStream getOutputStream() {
        return output;
    }

    /** It is never connected. JSch times its login and its keep-alives by setting a socket's timeout. */
    @Override
    public Socket getSocket() {
        return new Socket() {
            @Override
            public void setSoTimeout(int millis) {
                input.setTimeout(millis);
            }
        };
    }

    @Override
    public void close() {
        onClose.run();
    }
}
