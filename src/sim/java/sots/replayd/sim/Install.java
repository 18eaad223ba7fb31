package sots.replayd.sim;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import sots.replayd.save.Frame;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;
import sots.replayd.save.SaveWriter;

/** A guest's disk as the lab left it, with files of its own that a run has to put back. */
final class Install {
    static final String EXECUTABLE = "Sword of the Stars.exe";

    private static final String DLL = """
            {"build": "lab-good",
             "hooks": ["TechTree::ProcessResearch", "Fleet::Move", "Player::CollectIncome", "System::Repair"],
             "idle": ["Combat::Resolve"]}
            """;

    private Install() {}

    static void ifMissing(Path drive) throws IOException {
        Path game = drive.resolve("SOTS");
        if (Files.exists(game)) {
            return;
        }
        Files.createDirectories(drive.resolve("Users/re"));
        Files.createDirectories(game.resolve("ui"));
        write(game, EXECUTABLE, "MZ This stands in for the game in a simulated lab.\n");
        write(game, "launch.cmd", "@echo off\ncd /d C:\\SOTS\nstart \"\" \"" + EXECUTABLE + "\"\n");
        write(game, "display.cfg", "windowed 1\nwidth 1024\nheight 768\n");
        write(game, "binkw32.dll", DLL);
        write(game, "shim.cfg", "hooks=trace\n");
        write(game, "ui/click_helper.ps1", "# This stands in for the lab's click helper in a simulated lab.\n");
        write(game, "ui/replayd_helper.ps1", "# This stands in for the bundled click helper in a simulated lab.\n");
        write(game, "ui/cmd.txt", "fg\nclick 100 714\n");
        Path saves = Files.createDirectories(game.resolve("SavedGames"));
        Files.write(saves.resolve("(Autosave).sav"), save(41));
        Files.write(saves.resolve("lab-game.sav"), save(40));
    }

    private static void write(Path folder, String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text.replace("\n", "\r\n"));
    }

    private static byte[] save(int turn) {
        Leaf name = Leaf.ofText("GameName", "The lab's own game");
        var summary = new Frame("Summary", List.of(name, Leaf.ofInt("Turn", turn), Leaf.ofInt("Checksum", 0)));
        return SaveWriter.gzip(new Save(List.of(summary, new Frame("Sim", List.of(name)))));
    }
}
