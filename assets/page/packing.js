// Gives back the bytes that `web::packing` wrote as text.

function decoded(text) {
  const digits = new TextEncoder().encode(text);
  const bytes = new DataView(new ArrayBuffer(Math.ceil(digits.length / 5) * 4));
  for (let at = 0; at < digits.length; at += 5) {
    let number = 0;
    for (let place = at; place < at + 5; place++) {
      const code = place < digits.length ? digits[place] : 126;
      number = number * 85 + code - 40 - (code > 60) - (code > 92);
    }
    bytes.setUint32((at / 5) * 4, number);
  }
  return new Uint8Array(bytes.buffer, 0, Math.floor((digits.length * 4) / 5));
}

async function unpacked(text) {
  const gzip = new ReadableStream({
    start(stream) {
      stream.enqueue(decoded(text));
      stream.close();
    },
  });
  return new Uint8Array(await new Response(gzip.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer());
}
