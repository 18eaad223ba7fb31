package sots.replayd.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sots.replayd.chain.Chain;
import sots.replayd.checksum.Digest;
import sots.replayd.checksum.Policy;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Sha;

/** A chain in {@code GET /api/chains/{name}}. {@link Chain} explains the components. */
public record ChainView(
        int format,
        Policy.Floats floats,
        Policy.Mask mask,
        String reader,
        @Nullable OriginView shim,
        int turnCount,
        int reproducedThrough,
        List<String> shimHooks,
        List<String> loadHooks,
        List<EntryView> turns) {
    private static final int FORMAT = 1;

    public record OriginView(
            Sha dll,
            @Nullable String buildId,
            ShimConfig cfg,
            @JsonProperty("exe_sha256") Sha exe,
            List<String> recipe) {}

    public record EntryView(
            int turn,
            Digest root,
            Map<String, Digest> subsystems,
            Sha save,
            @Nullable Sha preTurnSave,
            @Nullable Boolean playsOn,
            @Nullable Map<String, Long> hooks) {}

    public static ChainView of(Chain chain) {
        Chain.Origin origin = chain.origin();
        return new ChainView(
                FORMAT,
                chain.floats(),
                chain.mask(),
                chain.reader(),
                origin == null
                        ? null
                        : new OriginView(origin.dll(), origin.buildId(), origin.cfg(), origin.exe(), origin.recipe()),
                chain.turnCount(),
                chain.reproducedThrough(),
                chain.shimHooks(),
                chain.loadHooks(),
                chain.turns().stream()
                        .map(entry -> new EntryView(
                                entry.turn(),
                                entry.root(),
                                entry.subsystems(),
                                entry.save(),
                                entry.preTurnSave(),
                                entry.playsOn(),
                                entry.hooks()))
                        .toList());
    }
}
