import { ENVIRONMENT, SHADOW } from './common.ts';
import { MAPPING } from './material.ts';
import { SKY } from './sky.ts';
import { FROM_SURFACE_VERTEX } from './surface.ts';
import { WAVES } from './waves.ts';

export const WATER_FRAGMENT = /* glsl */ `
${ENVIRONMENT}
${SHADOW}
${SKY}
${FROM_SURFACE_VERTEX}
${WAVES}
uniform vec3 baseColor;

vec2 ripple(vec2 place, float metres, vec2 drift) {
  return texture(noiseMap, (place + drift * time) / metres).gb - 0.5;
}

#ifdef MAP_WATER
${MAPPING}
uniform vec2 murkLaw; // start, 1 / (end - start)
uniform vec3 reflectionTint;
uniform sampler2D normalMap;
uniform mat3 normalMapping;

/** Water as a map describes it: a fog of its own colour under a tinted mirror. */
vec4 mapWater(vec3 toEye, vec3 facing, vec2 slope, vec2 chop) {
#ifdef NORMAL_MAP
  vec2 fine = texture(normalMap, mapped(normalMapping, vUv)).xy * 2.0 - 1.0;
#else
  vec2 fine = chop * 0.5;
#endif
  // The classic look is a flat sheet that only its normal map stirs.
  slope = waves ? slope * 0.2 + fine * 0.1 : fine * 0.2;
  vec3 normal = normalize(facing + vec3(slope.x, 0.0, slope.y));
  float headOn = clamp(dot(normal, toEye), 0.0, 0.999);
  vec3 body = baseColor;
#ifdef LIT_WATER
  body *= min(ambientAbove + 0.3 * sunColor, 1.0) * mix(0.3, 1.0, vSounding.y);
#endif
  if (waterAbove > 0.0) return vec4(seenAt(body * (1.5 + 4.0 * slope.x), vPoint), 1.0) * mix(0.85, 0.2, smoothstep(0.3, 0.7, headOn));
  float path = vSounding.x / max(dot(facing, toEye), 0.05);
  float murk = clamp((path - murkLaw.x) * murkLaw.y, 0.0, 1.0);
  // Blending works on sRGB values, where thin fog must count for more; and shallows must not vanish.
  murk = mix(0.15, 1.0, sqrt(murk));
  vec3 mirrored = reflect(-toEye, normal);
  mirrored.y = abs(mirrored.y);
  vec3 mirror = skyLight(mirrored) * mix(0.08, 1.0, vSounding.y);
  float fresnel = 0.04 + 0.8 * pow(1.0 - headOn, 4.0);
  float alpha = 1.0 - (1.0 - murk) * (1.0 - fresnel);
  vec3 light = (body * (1.0 + 2.0 * slope.x) * murk * (1.0 - fresnel) + mirror * reflectionTint * fresnel) / alpha;
  return vec4(seenAt(light, vPoint), 1.0) * alpha;
}
#endif

void main() {
  if (oneMaterial) {
    pixel = plainGrey(vNormal);
    return;
  }
  vec3 toEye = normalize(cameraPosition - vPoint);
  vec2 place = vLayerPoint.xz + vLayerPoint.y * 0.7;
  vec2 chop = ripple(place.yx, 11.3, vec2(-0.17, 0.11)) + 0.7 * ripple(place, 3.1, vec2(0.05, -0.14));
  // The noise bends the crests too, which are otherwise ruler-straight.
  vec3 wave = waveShape(place + 0.9 * ripple(place, 43.0, vec2(0.21, 0.13)), distance(cameraPosition, vPoint));
  vec2 slope = waves ? wave.xz * 5.0 + chop * 0.45 : vec2(0.0);
  vec3 facing = normalize(gl_FrontFacing ? vNormal : -vNormal);
#ifdef MAP_WATER
  pixel = mapWater(toEye, facing, slope, chop);
  return;
#endif
  vec3 normal = normalize(facing + vec3(slope.x, 0.0, slope.y) * 0.2);
  float headOn = clamp(dot(normal, toEye), 0.0, 0.999);
  float sun = sunlight(vPoint, facing);
  vec3 body = baseColor * (ambientAbove + sunColor * sun * max(sunDirection.y, 0.0) * (0.55 + 0.3 * slope.x + 3.5 * wave.y));

  // The bright net that ripples focus, drawn at the surface for want of the bed's depth.
  float net = 1.0 - min(abs(slope.x * 0.8 + chop.y * 1.6) * 5.0, 1.0);
  if (waves) body += (baseColor + 0.08) * sunColor * sun * net * net * 0.3 * fadeOut(4.0, 22.0, distance(cameraPosition, vPoint));

  if (waterAbove > 0.0) {
    // From below, the world above shows only in a window overhead; beyond it the surface mirrors the depths.
    float mirror = 1.0 - smoothstep(0.35, 0.7, headOn + slope.x * 0.2);
    pixel = vec4(seenAt(body * (1.7 + 1.5 * slope.y) + 0.08 * ambientAbove, vPoint), 1.0) * mix(0.2, 0.88, mirror);
    return;
  }
  vec3 mirrored = reflect(-toEye, normal);
  mirrored.y = abs(mirrored.y);
  float fresnel = 0.03 + 0.8 * pow(1.0 - headOn, 5.0);
  float murk = mix(0.8, 0.45, sqrt(headOn));
  vec2 sparkle = waves ? 0.3 * ripple(place, 1.3, vec2(-0.08, 0.06)) : vec2(0.0);
  float glint = sun * pow(max(dot(normalize(mirrored + vec3(sparkle.x, 0.0, sparkle.y)), sunDirection), 1e-4), 1300.0);
  float alpha = 1.0 - (1.0 - murk) * (1.0 - fresnel) * (1.0 - glint);
  vec3 light = (body * murk * (1.0 - fresnel) + skyLight(mirrored) * fresnel + sunColor * glint * 3.0) / alpha;
  pixel = vec4(seenAt(light, vPoint), 1.0) * alpha;
}
`;
