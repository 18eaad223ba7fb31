package sots.replayd.run;

import sots.replayd.store.Sha;

/** A file that came with a request. Its name is only ever used in messages. */
public final class Upload {
    private final String name;
    private final byte[] content;

    public Upload(String name, byte[] content) {
        this.name = name.replaceAll("\\p{Cntrl}", "?");
        this.content = content;
    }

    String name() {
        return name;
    }

    byte[] content() {
        return content;
    }

    Sha sha() {
        return Sha.of(content);
    }
}
