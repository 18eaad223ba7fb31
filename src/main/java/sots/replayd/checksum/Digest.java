package sots.replayd.checksum;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.HexFormat;
import sots.replayd.store.Refusal;

/** A BLAKE2b-128 digest. It prints as 32 hex digits. */
public record Digest(long high, long low) {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Digest parse(String hex) {
        if (hex.length() != 32 || !hex.chars().allMatch(HexFormat::isHexDigit)) {
            throw new Refusal("expected a digest of 32 hex digits, found '" + hex + "'");
        }
        return new Digest(HexFormat.fromHexDigitsToLong(hex, 0, 16), HexFormat.fromHexDigitsToLong(hex, 16, 32));
    }

    /** The first 16 hex digits, for reports. */
    public String abbreviated() {
        return HexFormat.of().toHexDigits(high);
    }

    @JsonValue
    @Override
    public String toString() {
        return abbreviated().concat(HexFormat.of().toHexDigits(low));
    }
}
