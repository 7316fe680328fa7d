/** Shader code for a world that is seen from within: its sky, haze, gloom and shadows. */

export const AIR = /* glsl */ `
uniform vec3 sunDirection, horizonColor, zenithColor, gloomColor;
uniform float outdoors, hazeEnd, gloomEnd;

vec3 skyTowards(vec3 ray) {
  vec3 color = mix(horizonColor, zenithColor, 1.0 - exp(-4.2 * max(ray.y - 0.02, 0.0)));
  return color + vec3(0.42, 0.3, 0.14) * pow(max(dot(ray, sunDirection), 0.0), 8.0);
}

// Gloom fills what the sky does not light. Haze ends in the sky's own colour, and so has no edge.
vec3 throughAir(vec3 color, vec3 ray, float away, float sky) {
  float gloom = 1.0 - pow(max(1.0 - away * away / (gloomEnd * gloomEnd), 0.0), 2.0);
  color = mix(color, gloomColor, gloom * (1.0 - outdoors * smoothstep(0.0, 0.2, sky)));
  return mix(color, skyTowards(ray), outdoors * pow(smoothstep(0.0, hazeEnd, away), 2.4));
}`;

export const MOST_MIRRORED_FLAMES = 6;

export const WATER = /* glsl */ `
uniform vec3 flames[${MOST_MIRRORED_FLAMES}];

// The streaks of the nearest flames, and of the sun, on ripples as coarse as the textures.
vec3 glints(vec3 place, float glow, float sun) {
  vec2 at = floor(place.xz * 16.0) / 16.0;
  vec2 tilt = 0.05 * sin(at * 5.3 + at.yx * 2.1 + time * 1.7 + 1.5 * sin(at.yx * 1.9 - time))
    + 0.03 * sin(at.yx * 11.0 - at * 4.3 - time * 2.3);
  vec3 ray = reflect(normalize(place - cameraPosition), normalize(vec3(tilt.x, 1.0, tilt.y)));
  float shine = 0.0;
  for (int flame = 0; flame < flames.length(); flame++) {
    float aim = max(dot(ray, normalize(flames[flame] - place)), 0.0);
    shine += pow(aim, 420.0) + 0.07 * pow(aim, 24.0);
  }
  return vec3(3.0, 1.1, 0.16) * shine * smoothstep(0.0, 0.25, glow)
    + sun * (0.25 * skyTowards(ray) + 2.0 * pow(max(dot(ray, sunDirection), 0.0), 300.0));
}`;

export const SHADOWS = /* glsl */ `
uniform highp sampler2DShadow shadows;
uniform mat4 shadowView;

// Beyond the map of shadows, only the open sky lets the sun in.
float sunlit(vec3 place, float sky) {
  vec3 at = (shadowView * vec4(place, 1.0)).xyz;
  float mapped = 1.0 - smoothstep(0.85, 1.0, max(abs(at.x), abs(at.y))), lit = 0.0;
  for (int tap = 0; tap < 4; tap++) {
    vec2 aside = (vec2(tap & 1, tap >> 1) - 0.5) / vec2(textureSize(shadows, 0));
    lit += textureLod(shadows, at * 0.5 + 0.5 + vec3(aside, -0.0001), 0.0) / 4.0;
  }
  return mix(smoothstep(0.86, 1.0, sky), lit * smoothstep(0.1, 0.4, sky), mapped);
}`;
