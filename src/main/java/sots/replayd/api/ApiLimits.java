package sots.replayd.api;

/** Limits that the server holds, and that a client can check before it sends. */
public final class ApiLimits {
    public static final int UPLOAD_MEGABYTES = 64;
    public static final int RUNS_ON_A_PAGE = 200;

    private ApiLimits() {}
}
