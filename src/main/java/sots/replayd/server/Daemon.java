package sots.replayd.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.NestedExceptionUtils;
import sots.replayd.api.ApiLimits;
import sots.replayd.api.Token;
import sots.replayd.chain.Chains;
import sots.replayd.run.RunContext;
import sots.replayd.scheduler.Patience;
import sots.replayd.scheduler.RunSearch;
import sots.replayd.scheduler.Scheduler;
import sots.replayd.screen.ScreenStore;
import sots.replayd.setup.Lab;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Home;
import sots.replayd.store.Refusal;
import sots.replayd.vm.VmRunner;
import sots.replayd.vm.Vms;

/** A running daemon: the queue and its workers behind the web server. */
public final class Daemon implements AutoCloseable {
    private static final int LOOKS_BETWEEN_TRIES = 30;

    private final Home home;
    private final FileChannel lock;
    private final Scheduler scheduler;
    private final Notifier notifier;
    private final ConfigurableApplicationContext web;
    private final String url;
    private boolean closed;

    private Daemon(
            Home home,
            FileChannel lock,
            Scheduler scheduler,
            Notifier notifier,
            ConfigurableApplicationContext web,
            String url) {
        this.notifier = notifier;
        this.home = home;
        this.lock = lock;
        this.scheduler = scheduler;
        this.web = web;
        this.url = url;
    }

    /** @param port 0 for any free one */
    public static Daemon start(Home home, Path configFile, String address, int port) {
        LabConfig config = LabConfig.read(configFile);
        Lab lab = new Lab(config.lab(), config.recipe(), new ScreenStore(home.screens()));
        lab.recipe();
        FileChannel lock = home.lock();
        try {
            RunContext context = new RunContext(
                    home,
                    config.reader(),
                    new Chains(home.chains(), config.reader()),
                    lab,
                    config.lab().vms().size());
            List<VmRunner> runners = config.lab().vms().stream()
                    .map(machine -> new VmRunner(home, lab, machine))
                    .toList();
            Patience patience = new Patience(
                    config.lab().deadlines().outage(),
                    config.lab().pace().look().multipliedBy(LOOKS_BETWEEN_TRIES));
            Scheduler scheduler = new Scheduler(context, runners, patience);
            Vms vms = new Vms(runners, scheduler.workers());
            RunSearch search = new RunSearch(context, scheduler.runs());
            RunViews views = new RunViews(context, scheduler, search, vms);
            Notifier notifier = new Notifier(
                    config.notifyCommand(), config.lab().deadlines().call(), views);
            ConfigurableApplicationContext web = listen(
                    List.of(context, lab, scheduler, scheduler.runs(), search, views, vms, new Token(home.secret())),
                    address,
                    port);
            scheduler.start(web.getBean(Metrics.class).and(notifier));
            String host = address.equals("0.0.0.0") || address.equals("::")
                    ? "127.0.0.1"
                    : address.contains(":") ? "[" + address + "]" : address;
            String url = "http://" + host + ":" + web.getEnvironment().getRequiredProperty("local.server.port");
            AtomicFiles.writePrivate(home.url(), url + "\n");
            return new Daemon(home, lock, scheduler, notifier, web, url);
        } catch (RuntimeException e) {
            release(lock);
            throw e;
        }
    }

    private static ConfigurableApplicationContext listen(List<Object> beans, String address, int port) {
        SpringApplication application = new SpringApplication(Web.class);
        application.setRegisterShutdownHook(false);
        application.addInitializers((GenericApplicationContext spring) -> beans.forEach(bean ->
                spring.getBeanFactory().registerSingleton(bean.getClass().getName(), bean)));
        try {
            // As arguments, these win over the environment and over any application.properties in the caller's folder.
            return application.run(
                    "--spring.config.location=classpath:/server.properties",
                    "--server.address=" + address,
                    "--server.port=" + port,
                    "--spring.servlet.multipart.max-file-size=" + ApiLimits.UPLOAD_MEGABYTES + "MB",
                    "--spring.servlet.multipart.max-request-size=" + (2 * ApiLimits.UPLOAD_MEGABYTES + 1) + "MB");
        } catch (RuntimeException e) {
            Throwable cause = NestedExceptionUtils.getMostSpecificCause(e);
            if (cause instanceof IOException || cause instanceof PortInUseException) {
                throw new Refusal(
                        "cannot listen on " + address + ":" + port + ": " + cause.getMessage()
                                + "; see --port and --bind",
                        e);
            }
            throw e;
        }
    }

    public String url() {
        return url;
    }

    /** Returns once every guest has been restored, or found unreachable. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            scheduler.close();
            notifier.close();
            web.close();
            AtomicFiles.deleteTree(home.url());
            release(lock);
        }
    }

    private static void release(FileChannel lock) {
        try {
            lock.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
