package sots.replayd.lab.lease;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import sots.replayd.store.Json;

class JournalTest {
    @Test
    void aLaunchKeepsTheNameThatEarlierReleasesStore() {
        String stored = "{\"entry\":\"Launched\",\"pids\":[7]}";
        Journal.JournalEntry entry = new Journal.GameLaunched(Set.of(7));

        assertThat(Json.line(entry)).isEqualTo(stored);
        assertThat(Json.MAPPER.readValue(stored, Journal.JournalEntry.class)).isEqualTo(entry);
    }
}
