import * as sdf from '../../src/sdf/index.ts';
import { randomNumbers, randomShape } from './support.ts';

const COUNT = 64;
const gl = document.createElement('canvas').getContext('webgl2');
gl.getExtension('EXT_color_buffer_float');

function floatTexture(unit, [inner, format], width, height, data) {
  const texture = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, inner, width, height, 0, format, gl.FLOAT, data);
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
    gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
  return texture;
}

gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
gl.framebufferTexture2D(
  gl.FRAMEBUFFER,
  gl.COLOR_ATTACHMENT0,
  gl.TEXTURE_2D,
  floatTexture(1, [gl.RGBA32F, gl.RGBA], COUNT, 1, null),
  0,
);
gl.viewport(0, 0, COUNT, 1);

/** The largest difference between the shader and the evaluator, in distance or colour, over two settings. */
function compare(shape, between, isRandom) {
  const [{ code, texels }, field] = [sdf.shapeGlsl(shape), sdf.compileShape(shape)];
  const program = gl.createProgram();
  for (const [type, source] of [
    [
      gl.VERTEX_SHADER,
      'void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0, 1); }',
    ],
    [
      gl.FRAGMENT_SHADER,
      `precision highp float; precision highp int; ${code} uniform vec3 points[${COUNT}]; out vec4 pixel;
      void main() { vec3 p = points[int(gl_FragCoord.x)]; pixel = vec4(shapeColor(p), shapeDistance(p)); }`,
    ],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  if (texels) floatTexture(0, [gl.R32F, gl.RED], texels.width, texels.height, texels.data);
  const points = Float32Array.from({ length: 3 * COUNT }, () => between(-1.5, 1.5));
  gl.uniform3fv(gl.getUniformLocation(program, 'points'), points);
  let worst = 0;
  for (let round = 0; round < 2; round++) {
    if (field.values.length > 0) gl.uniform1fv(gl.getUniformLocation(program, 'shapeParameters'), [...field.values]);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const pixels = new Float32Array(4 * COUNT);
    gl.readPixels(0, 0, COUNT, 1, gl.RGBA, gl.FLOAT, pixels);
    for (let at = 0; at < COUNT; at++) {
      const p = points.subarray(3 * at, 3 * at + 3);
      for (const [channel, value] of [...field.color(...p), field.distance(...p)].entries())
        worst = Math.max(worst, Math.abs(value - pixels[4 * at + channel]));
    }
    if (isRandom)
      field.set(Object.fromEntries(field.parameters.map(({ name, min, max }) => [name, between(min, max)])));
  }
  return worst;
}

export const compareRandom = (seed) => compare(randomShape(seed, 2), randomNumbers(seed), true);

export function compareZeros() {
  const zero = sdf.parameter('zero', { value: 0, min: 0, max: 1 });
  return compare(
    sdf.smoothUnion(zero, sdf.box(1), sdf.box(1), sdf.sphere(1).scale(zero), sdf.sphere(1).scale(0)),
    randomNumbers(1),
    false,
  );
}

export const meshBits = (seed) => [
  ...new Uint32Array(sdf.meshShape(randomShape(seed, 2), { resolution: 16 }).positions.buffer),
];
