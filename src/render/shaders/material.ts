/** A `UvMapping` as one matrix, with its scroll in the spare row. */
export const MAPPING = /* glsl */ `
vec2 mapped(mat3 mapping, vec2 uv) {
  return (mapping * vec3(uv, 1.0)).xy + fract(vec2(mapping[0].z, mapping[1].z) * time);
}
`;

/** The textures that a material may have besides its main one. */
export const MATERIAL = /* glsl */ `
${MAPPING}
uniform mat3 mainMapping, secondMapping, detailMapping, normalMapping;

#ifdef SECOND
uniform sampler2D secondMap, edgeMap, secondNormalMap;

float secondShare() {
#ifdef EDGE
  vec2 edge = texture(edgeMap, vUv).rg;
  return smoothstep(max(edge.g - edge.r, 0.0), min(edge.g + edge.r, 1.0) + 1e-4, vBlend);
#else
  return vBlend;
#endif
}
#endif

#ifdef DETAIL
uniform sampler2D detailMap;
uniform vec3 detailTint;
uniform float detailStrength;

vec4 detailTexel() { return texture(detailMap, mapped(detailMapping, vUv)) * vec4(detailTint, 1.0); }

vec4 withDetail(vec4 texel) {
  vec4 detail = detailTexel();
#if defined(DETAIL_DOUBLE)
  texel.rgb *= mix(vec3(1.0), 2.0 * detail.rgb, detailStrength);
#elif defined(DETAIL_MULTIPLY)
  texel *= mix(vec4(1.0), detail, detailStrength);
#elif defined(DETAIL_ADD)
  texel.rgb += detail.rgb * detailStrength;
#elif defined(DETAIL_OVER)
  texel.rgb = mix(texel.rgb, detail.rgb, detail.a * detailStrength);
#elif defined(DETAIL_FADE)
  texel = mix(texel, detail, detailStrength);
#elif defined(DETAIL_UNDER)
  texel = vec4(mix(texel.rgb, detail.rgb, (1.0 - texel.a) * detailStrength), detail.a);
#endif
  return texel;
}
#endif

#ifdef NORMAL_MAP
uniform sampler2D normalMap;
uniform float weightScale;
// Where the three directional lightmaps face, along u, v and the normal.
const mat3 BASIS = mat3(0.8165, 0.0, 0.5774, -0.4082, 0.7071, 0.5774, -0.4082, -0.7071, 0.5774);

vec4 normalTexel() {
  vec2 uv = mapped(normalMapping, vUv);
#ifdef SECOND_NORMAL
  return mix(texture(normalMap, uv), texture(secondNormalMap, uv), secondShare());
#else
  return texture(normalMap, uv);
#endif
}

vec3 leanOf(vec3 texel) { return weightScale > 0.0 ? BASIS * texel : texel * 2.0 - 1.0; }

vec3 weightsOf(vec3 texel) {
  if (weightScale > 0.0) return texel * weightScale;
  vec3 weights = max(leanOf(texel) * BASIS, 1e-3);
  return weights * weights / dot(weights, weights);
}

/** The directions of u and v come from how they change across the screen, so meshes need no tangents. */
vec3 leaning(vec3 normal, vec3 lean) {
  vec3 across = cross(dFdy(vPoint), normal), up = cross(normal, dFdx(vPoint));
  vec2 uvAcross = dFdx(vUv), uvUp = dFdy(vUv);
  vec3 alongU = across * uvAcross.x + up * uvUp.x, alongV = across * uvAcross.y + up * uvUp.y;
  alongU *= inversesqrt(max(dot(alongU, alongU), 1e-36));
  alongV *= inversesqrt(max(dot(alongV, alongV), 1e-36));
  return normalize(alongU * lean.x + alongV * lean.y + normal * max(lean.z, 0.01));
}
#endif

#ifdef GLOW
uniform vec3 glowTint;
uniform sampler2D glowMap;
#endif

#ifdef REFLECTION
uniform sampler2D cubeMap, maskMap;
uniform vec3 reflectionTint;
uniform vec3 reflectionLook; // contrast, saturation, share seen head on
uniform vec2 cubeStrips; // how many lie across the texture, and down it

/** Reads the \`CubeStrip\` in this column and row. */
vec3 cubeLight(vec3 ours, vec2 strip) {
  vec3 d = vec3(ours.x, -ours.z, ours.y), size = abs(d);
  float longest = max(size.x, max(size.y, size.z));
  vec3 place = // right, down, face
    size.x == longest ? vec3(-d.z * sign(d.x), -d.y, step(d.x, 0.0)) :
    size.y == longest ? vec3(d.x, d.z * sign(d.y), 2.0 + step(d.y, 0.0)) :
    vec3(d.x * sign(d.z), -d.y, 4.0 + step(d.z, 0.0));
  float border = 0.5 * cubeStrips.x / float(textureSize(cubeMap, 0).x);
  vec2 uv = clamp(place.xy / longest * 0.5 + 0.5, border, 1.0 - border);
  return textureLod(cubeMap, (strip + vec2(uv.x, (uv.y + place.z) / 6.0)) / cubeStrips, 0.0).rgb;
}

vec3 reflection(vec3 normal, float mainAlpha, float normalAlpha) {
  vec3 sight = normalize(vPoint - cameraPosition);
  vec3 mirrored = reflect(sight, normal);
#if defined(NEAREST_CUBE)
  vec3 light = cubeLight(mirrored, vCube);
#elif defined(OWN_CUBE)
  vec3 light = cubeLight(mirrored, vec2(0.0));
#else
  // With no picture of the surroundings, the light that falls here stands in for one.
  vec3 light = vAmbient * mix(0.2, 0.7, smoothstep(-0.2, 0.2, mirrored.y));
#endif
#if defined(MASK_MAP)
  light *= texture(maskMap, mapped(mainMapping, vUv)).rgb;
#elif defined(MASK_ALPHA)
  light *= mainAlpha;
#elif defined(MASK_INVERSEALPHA)
  light *= 1.0 - mainAlpha;
#elif defined(MASK_NORMALALPHA)
  light *= normalAlpha;
#endif
  light *= reflectionTint;
  light = mix(light, light * light, reflectionLook.x);
  light = mix(vec3(luminance(light)), light, reflectionLook.y);
  return light * mix(pow(1.0 - clamp(dot(-sight, normal), 0.0, 0.999), 5.0), 1.0, reflectionLook.z);
}
#endif
`;

export const BAKED_LIGHT = /* glsl */ `
#ifdef BAKED
uniform sampler2D lightmap;
uniform float lightCeiling;

vec3 luxel(float page) {
#ifdef BUMPED
  page *= vLightmapStep / float(textureSize(lightmap, 0).x);
#endif
  return textureLod(lightmap, vLightmapUv + vec2(page, 0.0), 0.0).rgb;
}

/**
 * The share of baked light that is left under the shadow of something that moves. Only the sun's part is taken away,
 * and only where the luxel is bright enough to hold it, so baked shade is not darkened twice.
 */
vec3 unshadowed(vec3 baked, vec3 facing) {
#ifdef SHADOWS
  vec3 sun = sunColor * max(dot(facing, sunDirection), 0.0);
  float held = clamp((luminance(baked) - luminance(ambientAbove)) / max(luminance(sun), 1e-3), 0.0, 1.0);
  held *= smoothstep(0.15, 0.5, held);
  if (held > 0.0) return max(1.0 - sun * held * (1.0 - sunlight(vPoint, facing)) / max(baked, 1e-4), 0.1);
#endif
  return vec3(1.0);
}

vec3 bakedLight(vec3 facing, vec3 bump) {
  vec3 light = luxel(0.0);
  light *= unshadowed(light, facing);
#ifdef BUMPED
  // The three say where the light comes from. How much there is stays as the flat one has it.
  mat3 sides = mat3(luxel(1.0), luxel(2.0), luxel(3.0)) + 1e-5;
  light *= (sides * weightsOf(bump)) / (sides * vec3(1.0 / 3.0));
#endif
  return dayTint * light * min(1.0, lightCeiling / max(brightest(light), 1e-4));
}
#endif
`;
