// Strings rather than .css files, so that the entry point works in any bundler and in none.

import { BASE } from './base.ts';
import { BLOCKS } from './blocks.ts';
import { COMBAT } from './combat.ts';
import { GAMES } from './games.ts';
import { HUD } from './hud.ts';
import { HUD_FRAME } from './hud-frame.ts';
import { MENUS } from './menus.ts';
import { SPAWN_MENU } from './spawn-menu.ts';
import { TOUCH } from './touch.ts';

export const STYLES = BASE + MENUS + SPAWN_MENU + HUD + COMBAT + GAMES + TOUCH + BLOCKS + HUD_FRAME;
