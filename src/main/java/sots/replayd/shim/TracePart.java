package sots.replayd.shim;

import java.nio.file.Path;

/**
 * One attempt's trace, which begins with the meta line.
 *
 * @param turnStart the byte offset of the first line after End Turn was pressed, or 0 if that is not known
 */
public record TracePart(Path file, long turnStart) {}
