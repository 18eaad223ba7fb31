package sots.replayd.lab.lease;

import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.guest.Vm;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.TimedOut;

/** Ends the game that a journal launched, and no other. */
record GameStopper(Vm vm, LeaseFolder folder) {
    enum GameState {
        /** Our game was running until now, so nobody else has played since its launch. */
        OUR_GAME,
        /** We had ended it before the journal's last entry, or never launched one. */
        STOPPED_EARLIER,
        /** It ended while nobody was watching, and anyone may have played since. */
        GONE,
        ANOTHER_GAME
    }

    /** @param live whether the run that wrote the journal is still in charge */
    GameState run(boolean live) {
        Journal.JournalEntry last = folder.journal().entries().lastOfGame().orElseGet(Journal.GameStopped::new);
        boolean starting = last instanceof Journal.Launching && (live || launchedJustNow());
        Set<Integer> running = starting ? processesOnceStarted() : vm.gameProcesses();
        Set<Integer> ours = new HashSet<>(running);
        if (!starting) {
            ours.retainAll(last instanceof Journal.GameLaunched launched ? launched.pids() : Set.of());
        }
        kill(ours);
        if (running.size() > ours.size()) {
            return GameState.ANOTHER_GAME;
        }
        if (last instanceof Journal.GameStopped) {
            return GameState.STOPPED_EARLIER;
        }
        if (!live && ours.isEmpty()) {
            return GameState.GONE;
        }
        // The task may outlive the game by a moment.
        vm.endTask(vm.settings().game().task());
        try {
            folder.journal().append(new Journal.GameStopped());
        } catch (LabFault e) {
            // A full disk must not keep us from removing what fills it. Without the entry the game is ended again.
            if (e.severity() != LabFault.Severity.LASTING) {
                throw e;
            }
        }
        return GameState.OUR_GAME;
    }

    private void kill(Set<Integer> pids) {
        pids.forEach(vm.tools()::kill);
        try {
            vm.waiter()
                    .until(
                            "the game to end",
                            vm.settings().deadlines().menu(),
                            () -> Look.when(
                                    pids.isEmpty() || Collections.disjoint(vm.gameProcesses(), pids),
                                    "taskkill did not end it"));
        } catch (TimedOut e) {
            throw new LabFault(LabFault.Severity.PASSING, String.valueOf(e.getMessage()), e);
        }
    }

    /** A task starts after `schtasks` has returned, so a game may be on its way until the task has ended. */
    private Set<Integer> processesOnceStarted() {
        try {
            return vm.waiter().until("the game to appear", Duration.ofSeconds(1), () -> {
                Set<Integer> running = vm.gameProcesses();
                return running.isEmpty() ? Look.notYet("it did not") : Look.met(running);
            });
        } catch (TimedOut notYet) {
            vm.endTask(vm.settings().game().task());
            return vm.gameProcesses();
        }
    }

    /**
     * For a launch whose process id was never journalled: whether a game that runs now is ours. It is if our DLL is
     * still installed and the launch deadline has not passed.
     */
    private boolean launchedJustNow() {
        Journal journal = folder.journal();
        vm.files().write(folder.draft(), new byte[0]);
        long guestsClock = vm.files().modified(folder.draft()).orElse(0L);
        return journal.entries().installed(vm.files(), vm.settings().game().dll())
                && guestsClock - journal.lastWritten()
                        <= vm.settings().deadlines().launch().toSeconds();
    }
}
