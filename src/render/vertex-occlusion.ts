/**
 * Vertex colours as they were before ambient occlusion was multiplied in. A face is one colour and shares no vertex
 * with another, so its brightest vertex stands for it; a face that is shaded all over stays as dark as that one.
 */
export function withoutOcclusion(colors: Float32Array, indices: Uint32Array | Uint16Array): Float32Array {
  const brightness = (vertex: number) => colors[3 * vertex] + colors[3 * vertex + 1] + colors[3 * vertex + 2];
  const brighter = Uint32Array.from({ length: colors.length / 3 }, (_, vertex) => vertex);
  const brightest = (from: number): number => {
    let vertex = from;
    while (brighter[vertex] !== vertex) {
      brighter[vertex] = brighter[brighter[vertex]];
      vertex = brighter[vertex];
    }
    return vertex;
  };
  for (let n = 0; n < indices.length; n++) {
    const [a, b] = [brightest(indices[n]), brightest(indices[n - (n % 3)])];
    if (brightness(a) > brightness(b)) brighter[b] = a;
    else brighter[a] = b;
  }
  return colors.map((_, n) => colors[3 * brightest(Math.floor(n / 3)) + (n % 3)]);
}
