package sots.replayd.attempt;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.stream.Stream;

/** What an attempt is played for. The attempts of one turn and one purpose are judged together. */
public sealed interface Purpose {
    enum Standard implements Purpose {
        CALIBRATE,
        RECORD,
        /** A recording plays its turns again, playing on. */
        REPLAY,
        VERIFY,
        /** The chain's own build plays the turn too, to rule out the lab. */
        CONTROL;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One of the plays that a run compares, such as "replace Fleet::Move" or "fpu.force=off". */
    record Variant(@JsonValue String name) implements Purpose {
        @Override
        public String toString() {
            return name;
        }
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Purpose named(String name) {
        return Stream.<Purpose>of(Standard.values())
                .filter(purpose -> purpose.toString().equals(name))
                .findFirst()
                .orElseGet(() -> new Variant(name));
    }
}
