package sots.replayd.cli.client;

import java.io.IOException;
import java.net.HttpURLConnection;

/** What a POST sends. */
interface RequestBody {
    void writeTo(HttpURLConnection connection) throws IOException;
}
