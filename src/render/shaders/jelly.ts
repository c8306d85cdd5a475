import { CAMERA, ENVIRONMENT, SHADOW } from './common.ts';

export const JELLY_VERTEX = /* glsl */ `
${CAMERA}
in vec3 position; // on a cube from -1 to 1
in vec4 place; // the feet, and the width
in vec4 squash; // lean along x, stretch, lean along z, heading
in vec4 flavour; // colour, and 1 in the air
in vec4 ambient; // light, and share of the sun
out vec3 vPoint, vNormal, vLocal;
flat out vec4 vFlavour, vAmbient;
flat out vec3 vMiddle;

const float FLAT = 0.58; // the share of a side that is not rounded

vec3 deform(vec3 local) {
  float height = local.y * 0.5 + 0.5, belly = 1.0 - local.y * local.y;
  float tall = 1.0 + squash.y + 0.015 * sin(time * 3.3);
  // It keeps its volume, and bulges at the waist when squashed.
  vec2 level = local.xz * inversesqrt(tall) * (1.0 + belly * (0.025 - 0.3 * squash.y) - 0.03 * local.y);
  float c = cos(squash.w), s = sin(squash.w);
  level = mat2(c, -s, s, c) * level * 0.5 + squash.xz * height * (0.4 + 0.6 * height);
  return vec3(level.x, height * tall, level.y);
}

void main() {
  vec3 core = clamp(position, -FLAT, FLAT);
  vec3 outward = normalize(position - core);
  vLocal = core + outward * (1.0 - FLAT);
  // Pillowed, so that highlights slide across the sides.
  outward = normalize(outward + 0.22 * vLocal);
  vec3 across = normalize(cross(outward, vec3(0.31, 0.83, 0.47))), here = deform(vLocal);
  vNormal = normalize(cross(deform(vLocal + 0.02 * across) - here, deform(vLocal + 0.02 * cross(outward, across)) - here));
  vPoint = place.xyz + here * place.w;
  vMiddle = place.xyz + vec3(0.0, place.w * 0.6, 0.0);
  vFlavour = flavour;
  vAmbient = ambient;
  // Pulled along the line of sight, or its underside would fight with the floor.
  gl_Position = projectionMatrix * vec4((viewMatrix * vec4(vPoint, 1.0)).xyz * 0.985, 1.0);
}
`;

export const JELLY_FRAGMENT = /* glsl */ `
${ENVIRONMENT}
${SHADOW}
in vec3 vPoint, vNormal, vLocal;
flat in vec4 vFlavour, vAmbient;
flat in vec3 vMiddle;

float within(float distance, float radius, float blur) { return fadeOut(radius - blur, radius + blur, distance); }

/** Colour and cover of the face, which is on the side towards -z. */
vec4 face(float blur) {
  if (vLocal.z > -0.8) return vec4(0.0);
  vec2 at = vec2(abs(vLocal.x), vLocal.y);
  float open = clamp(abs(mod(time + 2.0, 3.7) - 0.1) * 11.0, 0.14, 1.0);
  float eye = within(length((at - vec2(0.33, 0.17)) / vec2(1.0, 1.35 * open)), 0.125, blur);
  float shine = within(length(vec2(abs(vLocal.x - 0.04), at.y) - vec2(0.33, 0.24)), 0.045, blur);
  float smile = within(abs(length(at - vec2(0.0, -0.02)) - 0.17), 0.03, blur) * fadeOut(-0.1, -0.08, at.y);
  float mouth = mix(smile, within(length((at - vec2(0.0, -0.18)) / vec2(1.0, 1.2)), 0.085, blur), vFlavour.a);
  float cheek = 0.5 * within(length((at - vec2(0.56, -0.11)) / vec2(1.3, 1.0)), 0.08, 0.05);
  float ink = max(eye, mouth);
  return vec4(mix(vec3(1.6, 0.75, 0.7), vec3(0.025, 0.008, 0.02) + 2.5 * shine, ink), max(ink, cheek));
}

void main() {
  vec3 normal = normalize(vNormal), toEye = normalize(cameraPosition - vPoint), flavour = vFlavour.rgb;
  vec4 drawn = face(length(fwidth(vLocal)) * 0.6 + 0.004);
  vec3 sun = sunColor * vAmbient.a * sunlight(mix(vMiddle, vPoint, 0.5), sunDirection);
  // Light scatters right through, so the side away from the sun glows rather than going dark.
  float lit = 0.62 + 0.38 * dot(normal, sunDirection);
  vec3 light = flavour * (0.12 + vAmbient.rgb * 0.9 + sun * 0.62 * lit) * (0.9 + 0.16 * vLocal.y);
  float edge = 1.0 - min(abs(dot(normal, toEye)), 1.0);
#ifdef INSIDE
  vec3 cell = vLocal * 2.3 + vec3(0.37, 0.21, 0.13);
  vec3 scatter = fract(sin(floor(cell) * mat3(12.9, 78.2, 37.7, 39.3, 11.1, 83.1, 73.1, 52.2, 9.1)) * 437.5);
  float bubble = within(distance(fract(cell), 0.3 + 0.4 * scatter), 0.2, 0.04) * step(0.55, fract(scatter.x * 7.0)) * step(-0.5, vLocal.z);
  light = mix(light * (0.75 + 0.7 * edge * edge) + bubble * 0.5 * (vAmbient.rgb + 0.3 * sun), drawn.rgb, drawn.a * 0.75);
  float alpha = max(0.46, drawn.a);
#else
  float fresnel = 0.04 + 0.7 * pow(edge, 3.5);
  vec3 mirrored = reflect(-toEye, normal);
  float toSun = max(dot(mirrored, sunDirection), 1e-4);
  // A window's worth of shine that follows the eye keeps it glossy from every side.
  float sheen = smoothstep(0.972, 0.99, dot(mat3(viewMatrix) * normal, normalize(vec3(-0.45, 0.62, 0.64))));
  float glint = 0.6 * smoothstep(0.985, 0.998, toSun) + 0.08 * pow(toSun, 10.0);
  light += (skyGradient(mirrored) * 0.4 + vAmbient.rgb) * fresnel * 1.5 + sun * glint * 2.5 + sheen * (0.3 + 2.0 * vAmbient.rgb);
  light = mix(light, drawn.rgb, drawn.a);
  float alpha = min(max(0.48 + 0.55 * edge * edge + 0.4 * (glint + sheen), drawn.a), 1.0);
#endif
  pixel = oneMaterial ? plainGrey(vNormal) : vec4(seenAt(light, vPoint), 1.0) * alpha;
}
`;
