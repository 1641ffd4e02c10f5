// Fetching the game's files, with progress.

export class DownloadError extends Error {}

const GZIP = [0x1f, 0x8b];

/** The bytes of each `{ url, size }`, as promises. `onProgress` is given the share of them all that has come. */
export function downloadAll(files, onProgress) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  const received = files.map(() => 0);
  return files.map(({ url, size }, index) =>
    download(url, (count) => {
      received[index] = Math.min(size, received[index] + count);
      onProgress(received.reduce((sum, each) => sum + each) / total);
    }),
  );
}

async function download(url, onBytes) {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
    const counter = new TransformStream({
      transform(chunk, controller) {
        onBytes(chunk.length);
        controller.enqueue(chunk);
      },
    });
    return await gunzipped(await bytesOf(response.body.pipeThrough(counter)));
  } catch (error) {
    throw new DownloadError(`${url}: ${error.message}`, { cause: error });
  }
}

/** The large files are compressed, whatever the server does. Some servers notice, and have the browser undo it. */
function gunzipped(bytes) {
  if (!GZIP.every((byte, index) => bytes[index] === byte)) return bytes;
  return bytesOf(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

async function bytesOf(stream) {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
