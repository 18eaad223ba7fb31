package sots.replayd.plan;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sots.replayd.store.Refusal;

/**
 * What a user may ask of a verify. The name of a component is that of its field in the REST form, so the client and
 * the server pass a new one on with no change. Stored requests may lack it, so it must be nullable or {@code AS_EMPTY}.
 *
 * @param turns {@code A..B}, or null for all
 * @param strict whether new fleets must get their ids in the chain's order
 * @param continuous whether to play on even where the chain or a hook speaks against it
 * @param reload whether to load every turn
 * @param bisect whether a verify that fails goes on to find the hooks to blame
 * @param keepGoing whether to play the turns after one that fails
 * @param affected whether to play only the turns that call a hook under test
 * @param noNewCode whether the build is meant to run none of the lab's new code
 * @param requireHook the hooks whose new code must be called
 * @param allowIdle the hooks that shim.cfg names and that need not be called
 */
public record VerifyOptions(
        @Nullable String turns,
        boolean strict,
        boolean continuous,
        @JsonSetter(nulls = Nulls.AS_EMPTY) boolean reload,
        @JsonSetter(nulls = Nulls.AS_EMPTY) boolean bisect,
        @JsonSetter(nulls = Nulls.AS_EMPTY) boolean keepGoing,
        @JsonSetter(nulls = Nulls.AS_EMPTY) boolean affected,
        @JsonSetter(nulls = Nulls.AS_EMPTY) boolean noNewCode,
        @JsonProperty("requiredHooks") List<String> requireHook,

        @JsonProperty("allowedIdle") @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<String> allowIdle) {
    public VerifyOptions {
        if (continuous && reload) {
            throw new Refusal("give --continuous or --reload, not both");
        }
    }

    /** A retry may have another shim.cfg, and with it new code where there was none. */
    public VerifyOptions withNoNewCode(boolean none) {
        return new VerifyOptions(
                turns, strict, continuous, reload, bisect, keepGoing, affected, none, requireHook, allowIdle);
    }

    VerifyOptions forARetriedTurn() {
        return new VerifyOptions(
                turns, strict, continuous, reload, bisect, false, false, noNewCode, requireHook, allowIdle);
    }
}
