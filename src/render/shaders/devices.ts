import { CAMERA, ENVIRONMENT, SHADOW } from './common.ts';

/** A ribbon that faces the eye and hangs in a parabola. `position` is the share of the way and the side. */
export const CORD_VERTEX = /* glsl */ `
${CAMERA}
in vec3 position, start, end;
in vec3 hang; // metres of sag, the height that it lies on, radius
in vec4 light; // colour, and a rope's share of the sun or a tracer's strength
out vec3 vPoint, vSideways;
out vec2 vCord; // metres along, side
flat out vec4 vLight;

vec3 along(float way) {
  vec3 point = mix(start, end, way);
  point.y = max(point.y - hang.x * 4.0 * way * (1.0 - way), min(hang.y, point.y));
  return point;
}

void main() {
  vPoint = along(position.x);
  vec3 sight = vPoint - cameraPosition;
  vSideways = cross(along(position.x + 0.01) - along(position.x - 0.01), sight);
  vSideways /= max(length(vSideways), 1e-9);
  // Far off it keeps about a pixel's width, or it would break into dots.
  vPoint += vSideways * position.y * max(hang.z, 0.0012 * length(sight));
  vCord = vec2(position.x * (distance(start, end) + hang.x), position.y);
  vLight = light;
  gl_Position = projectionMatrix * (viewMatrix * vec4(vPoint, 1.0));
}
`;

const FROM_CORD_VERTEX = /* glsl */ `
in vec3 vPoint, vSideways;
in vec2 vCord;
flat in vec4 vLight;
`;

export const ROPE_FRAGMENT = /* glsl */ `
${ENVIRONMENT}
${SHADOW}
${FROM_CORD_VERTEX}

void main() {
  float side = clamp(vCord.y, -1.0, 1.0);
  vec3 normal = normalize(vSideways * side + normalize(cameraPosition - vPoint) * sqrt(1.001 - side * side));
  float twist = vCord.x * 70.0 + side * 2.2;
  float strand = mix(abs(sin(twist)), 0.65, min(fwidth(twist), 1.0));
  vec3 albedo = vec3(0.55, 0.36, 0.16) * (0.45 + 0.7 * strand);
  float sun = vLight.a * sunlight(vPoint, sunDirection) * max(dot(normal, sunDirection) * 0.7 + 0.3, 0.0);
  pixel = vec4(seenAt(albedo * (vLight.rgb * (0.8 + 0.2 * normal.y) + sunColor * sun), vPoint), 1.0);
}
`;

export const TRACER_FRAGMENT = /* glsl */ `
${ENVIRONMENT}
${FROM_CORD_VERTEX}

void main() {
  float halo = max(1.0 - vCord.y * vCord.y, 0.0), core = halo * halo * halo * halo;
  pixel = vec4(sqrt(vLight.rgb) * halo + core * 0.8, halo * 0.8) * vLight.a;
}
`;

/** `position` is a point on a ring of radius 1 in x and z, and the share of the way down the flame in y. */
export const FLAME_VERTEX = /* glsl */ `
${CAMERA}
in vec3 position, place, axis;
in vec3 size; // radius, length, phase
out vec3 vPoint, vNormal;
out vec2 vFlame; // share of the way, phase

void main() {
  vec3 right = normalize(cross(axis, abs(axis.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
  float way = position.y, flicker = sin(time * 47.0 + size.z) * sin(time * 29.0 + size.z * 2.0);
  vNormal = right * position.x + cross(right, axis) * position.z;
  float width = (1.0 + 2.4 * way) * (1.0 - way) * (1.0 + 0.1 * way * sin(way * 19.0 - time * 61.0 + size.z));
  vPoint = place + axis * way * size.y * (1.0 + 0.13 * flicker) + vNormal * size.x * width;
  vFlame = vec2(way, size.z);
  gl_Position = projectionMatrix * (viewMatrix * vec4(vPoint, 1.0));
}
`;

export const FLAME_FRAGMENT = /* glsl */ `
${ENVIRONMENT}
in vec3 vPoint, vNormal;
in vec2 vFlame;

void main() {
  float way = vFlame.x, depth = abs(dot(normalize(vNormal), normalize(cameraPosition - vPoint)));
  float heat = (0.25 + 0.75 * depth * depth) * (1.0 - way) * (1.0 + 0.18 * sin(way * 26.0 - time * 50.0 + vFlame.y));
  vec3 color = mix(vec3(1.0, 0.3, 0.04), vec3(1.0, 0.75, 0.2), smoothstep(0.15, 0.5, heat));
  color = mix(color, vec3(0.85, 0.95, 1.0), smoothstep(0.55, 0.9, heat));
  pixel = vec4(color, 0.75) * smoothstep(0.0, 0.45, heat) * (1.0 - fogShare(distance(vPoint, cameraPosition)));
}
`;

export const SpriteKind = { puff: 0, chip: 1, glow: 2, star: 3, marker: 4, ripple: 5 } as const;

export const SPRITE_VERTEX = /* glsl */ `
${CAMERA}
in vec3 position;
in vec4 place; // and radius
in vec4 color; // and opacity
in vec2 look; // kind, radians of roll
out vec2 vOffset;
flat out vec4 vColor;
flat out vec3 vPoint;
flat out int vKind;

void main() {
  vOffset = position.xy;
  vColor = color;
  vPoint = place.xyz;
  vKind = int(look.x);
  vec2 corner = mat2(cos(look.y), sin(look.y), -sin(look.y), cos(look.y)) * position.xy * place.w;
  vec3 seen = (viewMatrix * vec4(place.xyz, 1.0)).xyz + vec3(corner, 0.0);
  // Light is drawn nearer than it is, or the surface that it lies on would cut it in half.
  if (vKind >= ${SpriteKind.glow}) seen *= max(1.0 - 1.5 * place.w / length(seen), 0.3);
  if (vKind == ${SpriteKind.ripple}) seen = (viewMatrix * vec4(place.xyz + vec3(corner.x, 0.0, corner.y), 1.0)).xyz;
  gl_Position = projectionMatrix * vec4(seen, 1.0);
}
`;

export const SPRITE_FRAGMENT = /* glsl */ `
${ENVIRONMENT}
in vec2 vOffset;
flat in vec4 vColor;
flat in vec3 vPoint;
flat in int vKind;

void main() {
  float radius = length(vOffset), nearness = max(1.0 - radius, 0.0);
  vec2 arms = abs(vOffset);
  vec3 shown = seenAt(vColor.rgb, vPoint);
  if (vKind == ${SpriteKind.puff}) pixel = vec4(shown, 1.0) * smoothstep(0.0, 0.7, nearness);
  else if (vKind == ${SpriteKind.chip}) pixel = vec4(shown, 1.0) * step(arms.y + 0.2 * vOffset.x, 0.35);
  else if (vKind == ${SpriteKind.glow}) pixel = vec4(sqrt(vColor.rgb) + pow(nearness, 4.0), 0.6) * nearness * nearness;
  else if (vKind == ${SpriteKind.star}) pixel = vec4(sqrt(vColor.rgb) + nearness * nearness, 0.9) * fadeOut(0.85, 1.05, sqrt(arms.x) + sqrt(arms.y));
  else if (vKind == ${SpriteKind.ripple}) pixel = vec4(shown, 1.0) * fadeOut(0.0, 0.14, abs(radius - 0.85));
  else {
    float toLine = min(abs(radius - 0.72), max(radius - 0.14, 0.0));
    pixel = vec4(sqrt(vColor.rgb) * fadeOut(0.09, 0.16, toLine), fadeOut(0.15, 0.27, toLine));
  }
  pixel *= vColor.a;
}
`;

export const LINE_VERTEX = /* glsl */ `
${CAMERA}
in vec3 position, start, end, color;
out vec3 vPoint;
flat out vec3 vColor;

void main() {
  vPoint = mix(start, end, position.x);
  vColor = color;
  gl_Position = projectionMatrix * vec4((viewMatrix * vec4(vPoint, 1.0)).xyz * 0.99, 1.0);
}
`;

export const LINE_FRAGMENT = /* glsl */ `
${ENVIRONMENT}
uniform float reach, opacity;
in vec3 vPoint;
flat in vec3 vColor;

void main() { pixel = vec4(vColor, 1.0) * opacity * fadeOut(0.75 * reach, reach, distance(vPoint, cameraPosition)); }
`;
