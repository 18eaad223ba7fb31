package sots.replayd.cli.common;

import picocli.CommandLine.Option;

/** The option of every command that reports. */
public final class JsonOption {
    @Option(names = "--json", description = "Print one JSON document on standard output, and nothing else.")
    public boolean on;

    public void print(Console console, Object document, Runnable asText) {
        if (on) {
            console.json(document);
        } else {
            asText.run();
        }
    }
}
