package sots.replayd.save;

import sots.replayd.store.Refusal;

/** A file that cannot be read as a save. The message starts with the file's name. */
public class BadSave extends Refusal {
    private static final long serialVersionUID = 1L;

    public BadSave(String name, String problem) {
        super(name + ": " + problem);
    }

    static BadSave uncovered(String name, int offset, String problem) {
        return new BadSave(
                name, "coverage: FAILED at inflated offset 0x" + Integer.toHexString(offset) + ": " + problem);
    }
}
