package sots.replayd.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;
import sots.replayd.store.Sha;

/** The daemon's secret, and the key that a browser logs in with. The key derives from the secret and does not reveal it. */
public final class Token {
    private final String secret;

    public Token(String secret) {
        this.secret = secret;
    }

    public String header() {
        return "Bearer " + secret;
    }

    public String browserKey() {
        return Sha.of(("dashboard " + secret).getBytes(UTF_8)).hex();
    }

    public boolean acceptsHeader(@Nullable String header) {
        return header != null
                && header.regionMatches(true, 0, "Bearer ", 0, 7)
                && same(secret, header.substring(7).strip());
    }

    public boolean acceptsKey(@Nullable String key) {
        return key != null && same(browserKey(), key);
    }

    private static boolean same(String expected, String given) {
        return MessageDigest.isEqual(expected.getBytes(UTF_8), given.getBytes(UTF_8));
    }
}
