import type { UvMapping } from '../../../assets/surface.ts';
import { cos, DEGREE, sin } from '../../../core/math.ts';
import { type MaterialProxy, numberParameter, transformParameter, type Vmt } from '../formats/vmt.ts';

const AS_IT_IS: UvMapping = { matrix: [1, 0, 0, 0, 1, 0], scroll: [0, 0] };
const FRAME_RATE = 15;

function findProxy({ proxies }: Vmt, name: string, key: string, target: string): MaterialProxy | undefined {
  return proxies.findLast((proxy) => proxy.name === name && proxy.parameters.get(key)?.toLowerCase() === target);
}

/** A proxy's number may be the name of one of the material's parameters. */
function proxyNumber(vmt: Vmt, proxy: MaterialProxy, key: string, fallback: number): number {
  const value = proxy.parameters.get(key)?.toLowerCase();
  return value?.startsWith('$') ? numberParameter(vmt, value, fallback) : numberParameter(proxy, key, fallback);
}

/** Frames a second of the texture in this parameter; 0 if it stands still. */
export function frameRateOf(vmt: Vmt, parameter: string): number {
  const proxy = findProxy(vmt, 'animatedtexture', 'animatedtexturevar', parameter);
  return proxy ? proxyNumber(vmt, proxy, 'animatedtextureframerate', FRAME_RATE) : 0;
}

export function scaleMapping(
  { matrix: [a, b, c, d, e, f], scroll } = AS_IT_IS,
  across: number,
  down: number,
): UvMapping {
  return { matrix: [a * across, b * down, c, d * across, e * down, f], scroll };
}

/** What a transform parameter, or the proxies that drive it, do to UVs. */
export function mappingOf(vmt: Vmt, parameter: string): UvMapping | undefined {
  const scrolling = findProxy(vmt, 'texturescroll', 'texturescrollvar', parameter);
  if (scrolling) {
    const rate = proxyNumber(vmt, scrolling, 'texturescrollrate', 1);
    const angle = proxyNumber(vmt, scrolling, 'texturescrollangle', 0) * DEGREE;
    const scale = proxyNumber(vmt, scrolling, 'texturescale', 1);
    return { matrix: [scale, 0, 0, 0, scale, 0], scroll: [rate * cos(angle), rate * sin(angle)] };
  }
  // The other usual way to scroll: a ramp feeds the offset of a transform.
  const offset = findProxy(vmt, 'texturetransform', 'resultvar', parameter)
    ?.parameters.get('translatevar')
    ?.toLowerCase();
  const [alongU, alongV] = [0, 1].map((axis) => {
    const ramp =
      offset &&
      [`${offset}[${axis}]`, offset].map((name) => findProxy(vmt, 'linearramp', 'resultvar', name)).find(Boolean);
    return ramp ? proxyNumber(vmt, ramp, 'rate', 1) : 0;
  });
  if (alongU || alongV) return { ...AS_IT_IS, scroll: [alongU, alongV] };

  const transform = transformParameter(vmt, parameter);
  if (!transform) return undefined;
  const { center, scale, rotate, translate } = transform;
  const [sine, cosine] = [sin(rotate * DEGREE), cos(rotate * DEGREE)];
  const row = (u: number, v: number, axis: number) =>
    [u, v, center[axis] + translate[axis] - u * center[0] - v * center[1]] as const;
  return {
    matrix: [...row(cosine * scale[0], -sine * scale[1], 0), ...row(sine * scale[0], cosine * scale[1], 1)],
    scroll: [0, 0],
  };
}
