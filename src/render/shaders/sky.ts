import { SUN_TILT } from '../../world/day-cycle.ts';
import { CAMERA, ENVIRONMENT } from './common.ts';

export const SKY = /* glsl */ `
#ifdef SKYBOX
uniform sampler2D skyPlusX, skyMinusX, skyPlusY, skyMinusY, skyPlusZ, skyMinusZ;

vec3 skyPicture(sampler2D picture, float right, float up, float ahead) {
  vec2 size = vec2(textureSize(picture, 0));
  vec2 uv = vec2(right, -up) / ahead * 0.5 + 0.5;
  uv.y *= max(size.x / size.y, 1.0);
  return dayTint * textureLod(picture, clamp(uv, 0.5 / size, 1.0 - 0.5 / size), 0.0).rgb;
}

vec3 skyLight(vec3 d) {
  vec3 size = abs(d);
  if (size.y >= size.x && size.y >= size.z) {
    if (d.y > 0.0) return skyPicture(skyPlusY, d.z, -d.x, size.y);
    return skyPicture(skyMinusY, d.z, d.x, size.y);
  }
  if (size.x >= size.z) {
    if (d.x > 0.0) return skyPicture(skyPlusX, d.z, d.y, size.x);
    return skyPicture(skyMinusX, -d.z, d.y, size.x);
  }
  if (d.z > 0.0) return skyPicture(skyPlusZ, -d.x, d.y, size.z);
  return skyPicture(skyMinusZ, d.x, d.y, size.z);
}
#else
float cloudDensity(vec2 place) {
  return textureLod(noiseMap, place, 0.0).r + 0.2 * (textureLod(noiseMap, place * 4.3 + time * 0.001, 0.0).r - 0.5);
}

uniform bool sunDisc, hasGround;

#ifdef DAY_CYCLE
uniform float starlight;

/** Stars and the moon. They turn with the sun, about the axis of its path. */
vec3 nightSky(vec3 direction) {
  vec3 pole = vec3(0.0, ${(-Math.sin(SUN_TILT)).toFixed(5)}, ${Math.cos(SUN_TILT).toFixed(5)});
  vec3 turned = direction * mat3(pole, cross(pole, sunPlace), -sunPlace);
  vec3 cell = floor(turned * 56.0);
  vec3 random = fract(cell * vec3(0.1031, 0.103, 0.0973));
  random += dot(random, random.yxz + 33.33);
  random = fract((random.xxy + random.yxx) * random.zyx);
  float strength = pow(fract(random.x * 37.0 + random.y * 91.0), 9.0);
  float star = fadeOut(0.04, 0.2, distance(turned * 56.0, cell + 0.2 + 0.6 * random));
  vec3 light = mix(vec3(0.7, 0.8, 1.0), vec3(1.0, 0.88, 0.7), random.z) * star * strength * 1.5 * starlight;
  if (turned.z > 0.0 && sunDisc) {
    float fromMoon = length(turned.xy);
    float seas = smoothstep(0.4, 0.6, textureLod(noiseMap, turned.xy * 4.5 + 0.3, 0.0).r);
    light += vec3(0.03, 0.045, 0.08) * exp(-9.0 * fromMoon) * starlight;
    light = mix(light, mix(vec3(0.55, 0.6, 0.7), vec3(1.3, 1.3, 1.2), seas) * (0.2 + 0.8 * starlight), fadeOut(0.039, 0.042, fromMoon));
  }
  return light * smoothstep(0.0, 0.12, direction.y);
}
#endif

vec3 cloudWhite() {
  return vec3(dot(skyHorizon, vec3(0.33))) * (1.05 + (filmic ? 0.55 : 0.2) * min(sunColor, 1.5)) + 0.45 * skyGlow;
}

float billows(vec2 place) {
  // A lookup between texels is eased, or so near a view would show their grid.
  vec2 texel = place * 256.0 + 0.5, part = fract(texel);
  vec2 eased = (floor(texel) + mix(part, part * part * (3.0 - 2.0 * part), 0.5) - 0.5) / 256.0;
  return 0.75 * textureLod(noiseMap, eased, 0.0).r + 0.25 * textureLod(noiseMap, place * 2.3 - time * 0.001, 0.0).r;
}

/** Below the horizon, for worlds with no ground to hide it. */
vec3 seaOfCloud(vec3 sky, vec3 direction) {
  vec2 place = direction.xz / (0.16 - direction.y) * 0.2 + vec2(0.57 + time * 0.0012, 0.4);
  float height = billows(place);
  float lit = smoothstep(0.32, 0.7, height) * 0.72 + 3.0 * (height - billows(place + sunDirection.xz * 0.022)) + 0.04;
  vec3 hollow = mix(skyGround, mix(skyHorizon, skyZenith, 0.55), 0.7);
  return mix(sky, mix(hollow, cloudWhite(), smoothstep(-0.1, 1.15, lit)), smoothstep(0.005, 0.2, -direction.y));
}

vec3 skyLight(vec3 direction) {
  vec3 sky = skyGradient(direction);
#ifdef DAY_CYCLE
  if (sunPlace.y < 0.0 && direction.y > 0.0) sky += nightSky(direction);
  float toSun = max(dot(direction, sunPlace), 1e-4);
  vec3 shine = (sunPlace.y > 0.0 ? max(sunColor, skyGlow) : skyGlow) * smoothstep(-0.02, 0.01, direction.y);
#else
  float toSun = max(dot(direction, sunDirection), 1e-4);
  vec3 shine = sunColor;
#endif
  float halo = 0.08 * pow(toSun, 10.0) + 0.25 * pow(toSun, 150.0) + 0.45 * pow(toSun, 1200.0);
  if (sunDisc) sky += shine * (halo + 12.0 * smoothstep(0.99955, 0.99968, toSun));
  if (direction.y <= 0.0) return hasGround ? sky : seaOfCloud(sky, direction);

  vec2 place = direction.xz / (direction.y + 0.22) * 0.24 + vec2(0.31 + time * 0.0008, 0.12);
  float density = cloudDensity(place);
  float cover = smoothstep(0.55, 0.68, density) * smoothstep(0.0, 0.2, direction.y);
  // Lit where the cloud thins towards the sun, and grey where it is thick.
  float lit = 0.75 + 4.0 * (density - cloudDensity(place + sunDirection.xz * 0.012)) - 2.4 * max(density - 0.64, 0.0);
  return mix(sky, mix(mix(skyHorizon, skyZenith, 0.15), cloudWhite(), clamp(lit, 0.0, 1.0)), cover * 0.94);
}
#endif
`;

/** A quad over the whole picture, behind everything. */
export const BACKDROP_VERTEX = /* glsl */ `
${CAMERA}
in vec3 position;
out vec3 vPoint;

void main() {
  vec3 sight = vec3(position.x / projectionMatrix[0][0], position.y / projectionMatrix[1][1], -1.0);
  vPoint = cameraPosition + 100.0 * sight * mat3(viewMatrix);
  gl_Position = vec4(position.xy, 1.0, 1.0);
}
`;

export const SKY_FRAGMENT = /* glsl */ `
${ENVIRONMENT}
${SKY}
in vec3 vPoint;

void main() {
  vec3 direction = normalize(vPoint - cameraPosition);
  // A little noise keeps the gradient from showing as bands.
  float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
  pixel = vec4(toDisplay(throughWater(skyLight(direction), direction, 1e4)) + dither / 255.0, 1.0);
}
`;
