/** Both kinds of data are one long run of texels, in rows of this many. */
export const DATA_WIDTH = 2048;

const TEXEL = `#define TEXEL(map, n) texelFetch(map, ivec2((n) % ${DATA_WIDTH}, (n) / ${DATA_WIDTH}), 0)`;

/** Each instance has `boneCount` bones of three texels, the rows of a matrix. */
export const SKINNING = {
  declarations: /* glsl */ `
${TEXEL}
in vec4 pulls; // each a bone's number, plus half its weight
uniform highp sampler2D bones;
uniform int boneCount;
`,
  deform: /* glsl */ `
  mat3x4 skin = mat3x4(0.0);
  vec4 joints = floor(pulls), weights = 2.0 * (pulls - joints);
  weights /= max(dot(weights, vec4(1.0)), 1e-6);
  for (int n = 0; n < 4; n++) {
    int at = (gl_InstanceID * boneCount + int(joints[n])) * 3;
    if (weights[n] > 0.0) skin += weights[n] * mat3x4(TEXEL(bones, at), TEXEL(bones, at + 1), TEXEL(bones, at + 2));
  }
  localPosition = vec4(localPosition, 1.0) * skin;
  // A ragdoll's lost limb shrinks to a point, and must still have a normal.
  localNormal = vec4(localNormal, 0.0) * skin + vec3(0.0, 1e-6, 0.0);
`,
};

/** `firstLight` is where an instance's texels start, or negative if it has none. The sun is baked into them. */
export const VERTEX_LIGHT = {
  declarations: /* glsl */ `
${TEXEL}
in float firstLight;
uniform highp sampler2D vertexLight;
uniform int firstVertex;
`,
  light: /* glsl */ `
  if (firstLight >= 0.0) {
    int at = int(firstLight) + firstVertex + gl_VertexID;
    vAmbient = pow(2.0 * TEXEL(vertexLight, at).rgb, vec3(2.2));
    vState.x = 0.0;
  }
`,
};
