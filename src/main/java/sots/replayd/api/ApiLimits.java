package sots.replayd.api;

/** Limits that the server holds, and that a client can check before it sends. */
public final class ApiLimits {
    public static final int UPLOAD_MEGABYTES = 64;

    private ApiLimits() {}
}
