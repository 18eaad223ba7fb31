package sots.replayd.sim.disk;

/** The ways in which a file is open. None lets it be deleted, and only {@link #IMAGE} lets it be renamed. */
public enum Sharing {
    DOWNLOAD,
    UPLOAD,
    /** A running program or a loaded DLL. */
    IMAGE,
    /** Written by a program that lets others read. */
    SHARED_WRITE,
    /** Written by a program that lets nobody in. */
    EXCLUSIVE;

    boolean admits(Sharing other) {
        return switch (this) {
            case DOWNLOAD -> other == DOWNLOAD || other == IMAGE || other == SHARED_WRITE;
            case UPLOAD -> other == UPLOAD;
            case IMAGE -> other == DOWNLOAD || other == IMAGE;
            case SHARED_WRITE -> other == DOWNLOAD;
            case EXCLUSIVE -> false;
        };
    }
}
