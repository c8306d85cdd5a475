import { Registry } from '../../core/registry.ts';
import { physgun } from './physgun.ts';
import type { Tool } from './tool.ts';

export const tools = new Registry<Tool>('tool');
tools.add('physgun', physgun);
tools.add('hands', { use() {} });
