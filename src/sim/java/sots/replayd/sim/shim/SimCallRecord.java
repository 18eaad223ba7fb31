package sots.replayd.sim.shim;

import static sots.replayd.sim.shim.TypedValues.i32;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The line of one call, which is begun on entry and filled in on return. */
final class SimCallRecord {
    private final ObjectNode line = TypedValues.object();
    private final ProcessValues process;
    private final String hook;

    SimCallRecord(ProcessValues process, String hook, String mode, int id, int depth) {
        this.process = process;
        this.hook = hook;
        line.put("ts", process.micros())
                .put("hook", hook)
                .put("mode", mode)
                .put("call_id", id)
                .put("depth", depth);
    }

    ObjectNode line() {
        return line;
    }

    void entered(int turn, int controlWord) {
        ArrayNode args = line.put("fpu_cw", SimShim.hex(controlWord))
                .putArray("args")
                .add(process.pointerTo(hook).put("name", "self"))
                .add(i32(turn).put("name", "turn"));
        // The name alone decides, so that a hook has the same arguments in every build.
        if (!hook.isEmpty() && hook.charAt(hook.length() - 1) % 2 == 1) {
            args.add(process.handle().put("name", "handle"));
        }
    }

    void returned(WatchedState before, WatchedState after) {
        ObjectNode result = TypedValues.object()
                .set("status", i32(0))
                .set("next", process.pointerTo(hook + " result"))
                .set("ticks", process.ticks());
        ObjectNode side = line.set("ret", TypedValues.struct(result)).putObject("side");
        before.regions()
                .forEachEntry((name, value) -> side.putObject(name)
                        .set("before", value)
                        .set("after", after.regions().get(name)));
    }

    /** Adds what the build's code, which ran into {@code bugs}, made of its copy of the state. */
    void compared(WatchedState original, List<Bug> bugs) {
        ObjectNode result = (ObjectNode) line.required("ret").deepCopy();
        ObjectNode side = line.putObject("ours").set("ret", result).putObject("side");
        ArrayNode diff = line.arrayNode();
        original.after(bugs).regions().forEachEntry((name, ours) -> {
            side.putObject(name).set("after", ours);
            JsonNode expected = original.regions().required(name);
            if (!ours.equals(expected)) {
                diff.addObject()
                        .put("path", "side." + name)
                        .set("orig", expected)
                        .set("ours", ours);
            }
        });
        // A declared bug that no region covers must still diverge, so it spoils the result.
        if (diff.isEmpty() && bugs.stream().anyMatch(bug -> !bug.undeclared())) {
            result.withObjectProperty("v").set("status", i32(1));
            diff.addObject().put("path", "ret.v.status").set("orig", i32(0)).set("ours", i32(1));
        }
        line.put("diverged", !diff.isEmpty()).set("diff", diff);
    }

    void failed(String error) {
        line.put("err", error);
    }
}
