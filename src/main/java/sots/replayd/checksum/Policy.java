package sots.replayd.checksum;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Which differences a root ignores. The policy is part of the root, so roots of two policies never match. */
public record Policy(Floats floats, Mask mask) {
    public static final Policy STRICT = new Policy(Floats.BITS, Mask.NONE);
    public static final Policy RESAVE = new Policy(Floats.BITS, Mask.RESAVE);

    public enum Floats {
        BITS,
        /** One zero, one NaN and one true. */
        CANONICAL;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum Mask {
        NONE,
        /** Hides what the game changes when it loads a save and writes it again. */
        RESAVE;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Override
    public String toString() {
        return "floats=" + floats + " mask=" + mask;
    }
}
