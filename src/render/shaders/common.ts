// Positions are measured from the render origin, a point near the eye, so 32 bits suffice however far out it is.

export const CAMERA = /* glsl */ `
precision highp float;
precision highp sampler2DShadow;
uniform mat4 viewMatrix;
uniform mat4 projectionMatrix;
uniform vec3 cameraPosition;
uniform float time;
`;

/** The one way from linear light to a pixel. Blended materials give colour already multiplied by alpha. */
export const ENVIRONMENT = /* glsl */ `
${CAMERA}
uniform vec3 sunDirection, sunColor, ambientAbove, ambientBelow, skyZenith, skyHorizon, skyGround, fogColor;
uniform vec4 fogLaw; // start, 1 / (end - start), greatest density, gradient or 0
uniform vec3 sunPlace, skyGlow, dayTint;
uniform float exposure;
uniform bool filmic, fogIsSky, oneMaterial;
uniform vec3 waterColor;
uniform vec2 waterLaw; // start, 1 / (end - start), of water that brings its own fog; else 0
uniform float waterAbove; // metres of water over the eye, or 0
uniform sampler2D noiseMap;
out vec4 pixel;

/** A smoothstep that falls. GLSL leaves one with its edges swapped undefined. */
float fadeOut(float from, float to, float at) { return 1.0 - smoothstep(from, to, at); }

float brightest(vec3 light) { return max(light.r, max(light.g, light.b)); }
float luminance(vec3 light) { return dot(light, vec3(0.2126, 0.7152, 0.0722)); }

float fogShare(float distance) {
#ifdef UNFOGGED
  return 0.0;
#endif
  float way = clamp((distance - fogLaw.x) * fogLaw.y, 0.0, 1.0);
  return min(fogLaw.w > 0.0 ? (1.0 - pow(0.01, pow(way, fogLaw.w))) / 0.99 : way * way, fogLaw.z);
}

vec3 throughWater(vec3 light, vec3 direction, float distance) {
  if (waterAbove <= 0.0) return light;
  float path = min(distance, waterAbove / max(direction.y, 1e-4));
  if (waterLaw.y > 0.0) return mix(light, waterColor, clamp((path - waterLaw.x) * waterLaw.y, 0.0, 1.0));
  vec3 hue = waterColor / max(max(waterColor.r, waterColor.g), max(waterColor.b, 1e-4));
  vec3 filtered = light * mix(vec3(1.0), hue, 0.8 - 0.5 * exp(-0.4 * path));
  return mix(waterColor, filtered, exp(-0.11 * path));
}

vec3 encodeSrgb(vec3 light) {
  light = min(light, 1.0);
  return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

vec3 toDisplay(vec3 light) {
  light = max(light * exposure, 0.0);
  if (filmic) {
    // Narkowicz's fit of the ACES curve.
    light *= 0.72;
    light = light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14);
  }
  return encodeSrgb(light);
}

vec3 skyGradient(vec3 direction) {
  float height = 1.0 - clamp(direction.y, 0.0, 1.0);
  vec3 sky = mix(skyZenith, skyHorizon, height * height * height * height);
#ifdef DAY_CYCLE
  float toSun = 0.5 + 0.5 * dot(direction, sunPlace);
  sky += skyGlow * toSun * toSun * toSun * exp(-(9.0 - 4.0 * toSun) * abs(direction.y));
#endif
  return mix(sky, skyGround, smoothstep(0.0, 0.35, -direction.y));
}

/** Fog of the horizon's colour takes that of the sky behind it, so that nothing far off leaves an outline. */
vec3 hazeToward(vec3 sight) { return fogIsSky ? skyGradient(sight) : fogColor; }

vec3 seenAt(vec3 light, vec3 point) {
  vec3 sight = point - cameraPosition;
  float distance = length(sight);
  sight /= distance;
  return toDisplay(throughWater(mix(light, hazeToward(sight), fogShare(distance)), sight, distance));
}

vec4 plainGrey(vec3 normal) {
  return vec4(vec3(0.6 + dot(normalize(gl_FrontFacing ? normal : -normal), vec3(0.12, 0.22, 0.06))), 1.0);
}
`;

export const SHADOW = /* glsl */ `
#ifdef SHADOWS
uniform sampler2DShadow nearShadowMap, farShadowMap;
uniform mat4 nearShadowMatrix, farShadowMatrix;
uniform bool shadows, softShadows;
uniform vec3 shadowTexel; // metres in the near map, metres in the far map, share of either

float filterShadow(sampler2DShadow map, vec3 place) {
  if (!softShadows) return textureLod(map, vec3((floor(place.xy / shadowTexel.z) + 0.5) * shadowTexel.z, place.z), 0.0);
  // Four bilinear taps, placed and weighted to make a tent three texels wide.
  vec2 texel = place.xy / shadowTexel.z + 0.5;
  vec2 part = fract(texel);
  vec2 base = floor(texel) - 0.5;
  vec2 lowWeight = 3.0 - 2.0 * part;
  vec2 highWeight = 1.0 + 2.0 * part;
  vec2 low = (base + (2.0 - part) / lowWeight - 1.0) * shadowTexel.z;
  vec2 high = (base + part / highWeight + 1.0) * shadowTexel.z;
  return (lowWeight.x * lowWeight.y * textureLod(map, vec3(low, place.z), 0.0) +
    highWeight.x * lowWeight.y * textureLod(map, vec3(high.x, low.y, place.z), 0.0) +
    lowWeight.x * highWeight.y * textureLod(map, vec3(low.x, high.y, place.z), 0.0) +
    highWeight.x * highWeight.y * textureLod(map, vec3(high, place.z), 0.0)) / 16.0;
}

float edgeFade(vec3 place) {
  vec3 fromMiddle = abs(place - 0.5);
  return smoothstep(0.42, 0.49, max(max(fromMiddle.x, fromMiddle.y), fromMiddle.z));
}

float sunlight(vec3 point, vec3 normal) {
  if (!shadows) return 1.0;
  vec3 near = (nearShadowMatrix * vec4(point + normal * shadowTexel.x * 1.5, 1.0)).xyz * 0.5 + 0.5;
  float toFar = edgeFade(near);
  float light = 0.0;
  if (toFar < 1.0) light = (1.0 - toFar) * filterShadow(nearShadowMap, near);
  if (toFar > 0.0) {
    vec3 far = (farShadowMatrix * vec4(point + normal * shadowTexel.y * 1.5, 1.0)).xyz * 0.5 + 0.5;
    light += toFar * mix(filterShadow(farShadowMap, far), 1.0, edgeFade(far));
  }
  return light;
}
#else
float sunlight(vec3 point, vec3 normal) { return 1.0; }
#endif
`;
