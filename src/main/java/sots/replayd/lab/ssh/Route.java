package sots.replayd.lab.ssh;

import com.jcraft.jsch.Session;
import com.jcraft.jsch.SocketFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/**
 * The sessions that lead to a host: one for each jump host, each inside the one before, and then its own. They all run
 * over one socket, so closing that ends a login or a call at whichever hop it hangs. It is used once.
 */
final class Route {
    private final Socket socket = new Socket();
    private final List<Session> sessions = new CopyOnWriteArrayList<>();
    private volatile String whereabouts = "";

    /** @param patience how long each hop may stay silent */
    Session open(String name, SshTarget target, Duration patience) {
        Session session = logIn(name, target, false, patience);
        whereabouts = target.jump() == null ? "" : ", through the jump host " + target.jump();
        return session;
    }

    /** For the end of a fault's message: the hop that a login has come to, or the jump hosts. Empty with none. */
    String whereabouts() {
        return whereabouts;
    }

    /** Any thread may call this, also during {@link #open}. */
    void close() {
        closeSocket();
        sessions.forEach(Session::disconnect);
    }

    private Session logIn(String name, SshTarget hop, boolean isJump, Duration patience) {
        SshTarget jump = hop.jump();
        Consumer<Session> transport;
        if (jump == null) {
            transport = session -> session.setSocketFactory(new OurSocket(socket, patience));
        } else {
            // When a session ends, those that carry it have no use left.
            Tunnel tunnel = new Tunnel(logIn(name, jump, true, patience), this::closeSocket);
            transport = session -> session.setProxy(tunnel);
        }
        if (isJump || jump != null) {
            whereabouts = ", at " + (isJump ? "the jump host " : "") + hop;
        }
        Session session = new SshLogin(name, hop, isJump).open(transport, patience);
        sessions.add(session);
        return session;
    }

    private void closeSocket() {
        try {
            socket.close();
        } catch (IOException alreadyBroken) {
            // It carries nothing more either way.
        }
    }

    private record OurSocket(Socket socket, Duration patience) implements SocketFactory {
        @Override
        public Socket createSocket(String host, int port) throws IOException {
            socket.connect(new InetSocketAddress(host, port), (int) patience.toMillis());
            return socket;
        }

        @Override
        public InputStream getInputStream(Socket connected) throws IOException {
            return connected.getInputStream();
        }

        @Override
        public OutputStream getOutputStream(Socket connected) throws IOException {
            return connected.getOutputStream();
        }
    }
}
