package sots.replayd.chain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.save.SaveReader;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Home;
import sots.replayd.store.Json;
import sots.replayd.store.Refusal;

class ChainNamesTest {
    @TempDir
    Path folder;

    private Home home;
    private ChainNames names;

    @BeforeEach
    void makeChains() {
        home = new Home(folder);
        names = new ChainNames(home);
        make("a");
        make("b");
    }

    private void make(String name) {
        AtomicFiles.write(home.chains().resolve(name).resolve("chain.json"), name.getBytes(UTF_8));
    }

    private List<String> listed() {
        return new Chains(home.chains(), SaveReader.standard()).names();
    }

    @Test
    void aRunFollowsItsChainThroughASwapOfNames() {
        names.rename("a", "spare", 3);
        names.rename("b", "a", 3);
        names.rename("spare", "b", 5);

        ChainNames reread = new ChainNames(home);
        assertThat(reread.now("a", 3)).contains("b");
        assertThat(reread.now("b", 3)).contains("a");
        assertThat(reread.now("a", 4)).contains("a");
        assertThat(reread.now("spare", 4)).contains("b");
        assertThat(home.chains().resolve("b/chain.json")).hasContent("a");
    }

    @Test
    void aNewChainDoesNotInheritTheRunsOfARemovedOneOfItsName() {
        names.remove("a", 3);
        assertThat(home.chains().toFile().list()).containsExactly("b");
        make("a");

        assertThat(names.now("a", 3)).isEmpty();
        assertThat(names.now("a", 4)).contains("a");
        assertThat(new ChainNames(home).now("a", 3)).isEmpty();
        assertThat(listed()).containsExactly("a", "b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"b", "../out", ".removed", ""})
    void aRenameOverwritesNothingAndStaysInItsFolder(String to) {
        assertThatThrownBy(() -> names.rename("a", to, 1)).isInstanceOf(Refusal.class);

        assertThat(listed()).containsExactly("a", "b");
        assertThat(names.now("a", 1)).contains("a");
    }

    @Test
    void aRenameThatACrashCutShortIsCompleted() {
        Json.write(
                folder.resolve("chain-names.json"),
                new ChainNames.StoredChanges(1, List.of(new ChainNames.NameChange("a", "c", 1)), true));

        assertThat(new ChainNames(home).now("a", 1)).contains("c");
        assertThat(listed()).containsExactly("b", "c");
    }

    @Test
    void aChainDoesNotAdoptTheRunsOfTheNameThatItTakes() {
        names.rename("a", "planned", 3);
        names.taken("imported", 4);

        assertThat(names.now("planned", 3)).isEmpty();
        assertThat(names.now("a", 3)).contains("planned");
        assertThat(new ChainNames(home).now("imported", 4)).isEmpty();
        assertThat(names.now("imported", 5)).contains("imported");
    }
}
