package sots.replayd.sim.ssh;

import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.session.SessionListener;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.auth.pubkey.UserAuthPublicKeyFactory;
import org.apache.sshd.server.session.ServerSession;
import org.apache.sshd.sftp.SftpModuleProperties;
import org.apache.sshd.sftp.server.SftpEventListener;
import org.apache.sshd.sftp.server.SftpFileSystemAccessor;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import sots.replayd.run.Event;

/** One host's SSH server: key login, exec and SFTP, and the ways in which a connection goes wrong. */
public final class Endpoint implements Closeable {
    private static final int MAX_SESSIONS = 10;

    private final SshServer server = SshServer.setUpDefaultServer();
    private final AtomicBoolean stallNext = new AtomicBoolean();
    private volatile boolean reachable = true;
    private volatile Consumer<Object> beforeRequest = connection -> {};

    public Endpoint(Keys keys, String user, Shell shell, SftpFileSystemAccessor files) {
        server.setKeyPairProvider(KeyPairProvider.wrap(keys.host()));
        server.setUserAuthFactories(List.of(UserAuthPublicKeyFactory.INSTANCE));
        server.setPublickeyAuthenticator(
                (name, key, session) -> name.equals(user) && KeyUtils.compareKeys(key, keys.client()));
        server.setCommandFactory((channel, command) -> new Exec(command, shell));
        server.setSubsystemFactories(List.of(sftp(files)));
        server.addSessionListener(new SessionListener() {
            @Override
            public void sessionCreated(Session session) {
                if (!reachable) {
                    session.close(true);
                }
            }

            /* A session that was just being created is not yet among those that {@link #drop} finds. */
            @Override
            public void sessionEvent(Session session, Event event) {
                sessionCreated(session);
            }
        });
        CoreModuleProperties.TCP_NODELAY.set(server, true);
        CoreModuleProperties.NIO_WORKERS.set(server, 2);
        CoreModuleProperties.IDLE_TIMEOUT.set(server, Duration.ZERO);
        CoreModuleProperties.NIO2_READ_TIMEOUT.set(server, Duration.ZERO);
        CoreModuleProperties.MAX_CONCURRENT_CHANNELS.set(server, MAX_SESSIONS);
        SftpModuleProperties.SFTP_VERSION.set(server, 3);
    }

    /** Listens on the wished port, or on a free one if that is 0 or taken, and tells which. */
    public int listen(String address, int wishedPort) throws IOException {
        server.setHost(address);
        server.setPort(isFree(address, wishedPort) ? wishedPort : 0);
        server.start();
        return server.getPort();
    }

    public void setReachable(boolean reachable) {
        this.reachable = reachable;
        if (!reachable) {
            drop();
        }
    }

    public void drop() {
        server.getActiveSessions().forEach(session -> session.close(true));
    }

    /** The next SFTP request is never answered, while its connection goes on answering keep-alives. */
    public void stall() {
        stallNext.set(true);
    }

    /** Each SFTP request waits for {@code gate}, which is given an object that stands for its connection. */
    public void beforeEachRequest(Consumer<Object> gate) {
        beforeRequest = gate;
    }

    @Override
    public void close() throws IOException {
        server.stop(true);
    }

    private static boolean isFree(String address, int port) throws IOException {
        try (var probe = new ServerSocket()) {
            probe.bind(new InetSocketAddress(address, port));
            return true;
        } catch (BindException taken) {
            return false;
        }
    }

    private SftpSubsystemFactory sftp(SftpFileSystemAccessor files) {
        var factory = new SftpSubsystemFactory();
        factory.setFileSystemAccessor(files);
        factory.setErrorStatusDataHandler(new OpenSshStatus());
        factory.addSftpEventListener(new SftpEventListener() {
            @Override
            public void received(ServerSession session, int type, int id) {
                beforeRequest.accept(session);
                if (session.isOpen() && stallNext.getAndSet(false)) {
                    awaitClose(session);
                }
            }
        });
        if (files instanceof SftpEventListener listener) {
            factory.addSftpEventListener(listener);
        }
        return factory;
    }

    private static void awaitClose(Session session) {
        var closed = new CountDownLatch(1);
        session.addCloseFutureListener(future -> closed.countDown());
        try {
            closed.await();
        } catch (InterruptedException channelClosed) {
            Thread.currentThread().interrupt();
        }
        throw new IllegalStateException("the client gave up on a stalled SFTP request");
    }
}
