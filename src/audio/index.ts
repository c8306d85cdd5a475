export { type Audio, type AudioOptions, createAudio } from './create-audio.ts';
