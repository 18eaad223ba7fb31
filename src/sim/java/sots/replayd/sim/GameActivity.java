package sots.replayd.sim;

import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** What one VM's game has done, and how long it was busy with it: the floor under any run. */
final class GameActivity {
    /** What the game is doing. While it is {@link #IDLE}, it waits for us. */
    enum Activity {
        LAUNCH,
        MENUS,
        LOAD,
        TURN,
        IDLE
    }

    private final Runnable changed;
    private final Map<Activity, Duration> spent = new EnumMap<>(Activity.class);
    private final Map<Fault, Integer> struck = new EnumMap<>(Fault.class);
    private Activity doing = Activity.IDLE;
    private long since;
    private int launches;
    private int turns;

    /** {@code changed} is told, outside any lock, each time that the game comes to rest or a fault strikes. */
    GameActivity(Runnable changed) {
        this.changed = changed;
    }

    void begin(Activity next) {
        synchronized (this) {
            long now = System.nanoTime();
            if (doing != Activity.IDLE) {
                spent.merge(doing, Duration.ofNanos(now - since), Duration::plus);
            }
            launches += next == Activity.LAUNCH ? 1 : 0;
            doing = next;
            since = now;
        }
        if (next == Activity.IDLE) {
            changed.run();
        }
    }

    void struck(Fault fault) {
        synchronized (this) {
            struck.merge(fault, 1, Integer::sum);
        }
        changed.run();
    }

    synchronized Map<Fault, Integer> struck() {
        return Map.copyOf(struck);
    }

    synchronized void turnPlayed() {
        turns++;
    }

    synchronized Duration busy() {
        return spent.values().stream().reduce(Duration.ZERO, Duration::plus);
    }

    synchronized int launches() {
        return launches;
    }

    synchronized int turns() {
        return turns;
    }

    synchronized Map<String, Object> report() {
        Map<String, Object> report = new LinkedHashMap<>();
        report.put("busyMillis", busy().toMillis());
        for (Activity work : Activity.values()) {
            if (work != Activity.IDLE) {
                long millis = spent.getOrDefault(work, Duration.ZERO).toMillis();
                report.put(work.name().toLowerCase(Locale.ROOT) + "Millis", millis);
            }
        }
        report.put("launches", launches);
        report.put("turns", turns);
        Map<String, Integer> faults = new TreeMap<>();
        struck.forEach((fault, times) -> faults.put(fault.label(), times));
        report.put("faults", faults);
        return report;
    }
}
