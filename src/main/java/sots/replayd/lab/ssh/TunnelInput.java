package sots.replayd.lab.ssh;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * What comes out of a tunnel. JSch's own pipe will not do: a read from it cannot time out, and when it is full it blocks
 * the jump host's session. This queue has no limit, as the windows of the session inside keep it short.
 */
final class TunnelInput extends InputStream {
    /** An empty chunk is the end. */
    private final BlockingQueue<byte[]> chunks = new LinkedBlockingQueue<>();

    private ByteBuffer current = ByteBuffer.allocate(0);
    private volatile int timeoutMillis;

    /** As for a socket, 0 is none. */
    void setTimeout(int millis) {
        timeoutMillis = millis;
    }

    /** Where the jump host's session writes. */
    OutputStream feed() {
        return new OutputStream() {
            @Override
            public void write(int value) {
                chunks.add(new byte[] {(byte) value});
            }

            @Override
            public void write(byte[] bytes, int from, int length) {
                if (length > 0) {
                    chunks.add(Arrays.copyOfRange(bytes, from, from + length));
                }
            }

            @Override
            public void close() {
                TunnelInput.this.close();
            }
        };
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? Byte.toUnsignedInt(current.get()) : -1;
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
        if (length > 0 && !hasMore()) {
            return -1;
        }
        int count = Math.min(length, current.remaining());
        current.get(bytes, from, count);
        return count;
    }

    @Override
    public void close() {
        chunks.add(new byte[0]);
    }

    private boolean hasMore() throws IOException {
        if (!current.hasRemaining()) {
            current = ByteBuffer.wrap(nextChunk());
        }
        if (!current.hasRemaining()) {
            // Put the end back for the next read.
            close();
        }
        return current.hasRemaining();
    }

    private byte[] nextChunk() throws IOException {
        int millis = timeoutMillis;
        try {
            byte[] chunk = millis == 0 ? chunks.take() : chunks.poll(millis, TimeUnit.MILLISECONDS);
            if (chunk == null) {
                throw new SocketTimeoutException("Read timed out");
            }
            return chunk;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
    }
}
