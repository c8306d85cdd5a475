export const VERTEX = `#version 300 es
void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0, 1); }`;

/** The shape on a ruled floor. Lengths are in units of its radius, from the middle of its bounds. */
export const fragment = (shape: string) => `#version 300 es
precision highp float;
precision highp int;
${shape}
uniform vec2 screen;
uniform vec3 eye, centre, low, high;
uniform float radius, ground, slope, ruling, showsSteps;
// Always 0. Compilers cannot unroll a loop that starts here, and so copy the shape's code only once for it.
uniform int zero;
out vec4 pixel;

const vec3 SUN = normalize(vec3(-0.35, 0.8, 0.55));
const vec3 BACKDROP = vec3(0.011, 0.015, 0.026);
const float FOCAL = 1.5;

float field(vec3 p) { return shapeDistance(centre + p * radius) / radius; }

vec2 span(vec3 from, vec3 along, float margin) {
  vec3 a = ((low - centre) / radius - margin - from) / along, b = ((high - centre) / radius + margin - from) / along;
  vec3 near = min(a, b), far = max(a, b);
  return vec2(max(max(near.x, near.y), max(near.z, 0.0)), min(min(far.x, far.y), far.z));
}

float sunlight(vec3 from) {
  vec2 range = span(from, SUN, 0.3);
  float light = 1.0, t = max(range.x, 0.02);
  for (int i = zero; i < 96 && t < range.y && light > 0.01; i++) {
    float d = field(from + SUN * t);
    light = min(light, 9.0 * d / t);
    t += clamp(d / slope, 0.012, 0.08);
  }
  return smoothstep(0.0, 1.0, light);
}

void main() {
  vec2 place = (gl_FragCoord.xy - 0.5 * screen) / min(screen.x, screen.y);
  vec3 back = normalize(eye), right = normalize(cross(vec3(0, 1, 0), back));
  vec3 ray = normalize(place.x * right + place.y * cross(back, right) - FOCAL * back);
  float grain = 0.25 / (FOCAL * min(screen.x, screen.y));

  vec2 range = span(eye, ray, 0.01);
  float t = range.x, steps = 0.0;
  for (int i = zero; i < 600 && t < range.y; i++, steps++) {
    float d = field(eye + ray * t);
    if (d < grain * t) break;
    t += d / slope;
  }
  bool isShape = t < range.y;
  if (!isShape) t = (ground - eye.y) / ray.y;
  vec3 p = eye + ray * t, normal = vec3(0, 1, 0), color = BACKDROP;
  vec2 lines = abs(fract((centre.xz + p.xz * radius) / ruling - 0.5) - 0.5) / fwidth(p.xz * radius / ruling);
  float fade = isShape ? 1.0 : t > 0.0 && ray.y < 0.0 ? 1.0 - smoothstep(0.3, 3.2, length(p.xz)) : 0.0;

  if (fade > 0.0) {
    vec3 albedo = mix(vec3(0.075, 0.092, 0.13), vec3(0.038, 0.048, 0.072), min(min(lines.x, lines.y), 1.0));
    if (isShape) {
      normal = vec3(0, 1e-9, 0);
      for (int i = zero; i < 4; i++) {
        vec3 corner = vec3(i & 1, i >> 1, ((i & 1) ^ (i >> 1)) ^ 1) * 2.0 - 1.0;
        normal += corner * field(p + corner * 0.0015);
      }
      normal = normalize(normal);
      albedo = shapeColor(centre + p * radius);
    }
    float open = 1.0;
    for (int i = zero + 1; i <= 4; i++) {
      float reach = 0.05 * float(i);
      open -= 0.19 * clamp(1.0 - field(p + normal * reach) / reach, 0.0, 1.0);
    }
    float facing = max(dot(normal, SUN), 0.0);
    float sun = facing > 0.0 ? facing * sunlight(p + normal * 0.01) : 0.0;
    vec3 ambient = mix(vec3(0.2, 0.17, 0.16), vec3(0.34, 0.4, 0.52), normal.y * 0.5 + 0.5);
    vec3 lit = albedo * (sun * vec3(1.15, 1.05, 0.9) + ambient * open);
    if (isShape) {
      lit += 0.3 * sun * pow(max(dot(normal, normalize(SUN - ray)), 0.0), 48.0);
      lit += vec3(0.1, 0.14, 0.22) * open * pow(1.0 - abs(dot(normal, ray)), 3.0);
    }
    color = mix(BACKDROP, lit / (1.0 + 0.2 * lit), fade);
  }
  float cost = steps / 96.0;
  if (showsSteps > 0.0) color = BACKDROP + vec3(cost * 1.6, cost * cost, 0.5 * sqrt(cost) * max(1.0 - 2.0 * cost, 0.0));
  float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
  pixel = vec4(pow(color, vec3(1.0 / 2.2)) + dither / 255.0, 1);
}`;
