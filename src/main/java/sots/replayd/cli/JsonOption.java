package sots.replayd.cli;

import picocli.CommandLine.Option;

/** The option of every command that reports. */
final class JsonOption {
    @Option(names = "--json", description = "Print one JSON document on standard output, and nothing else.")
    boolean on;

    void print(Console console, Object document, Runnable asText) {
        if (on) {
            console.json(document);
        } else {
            asText.run();
        }
    }
}
