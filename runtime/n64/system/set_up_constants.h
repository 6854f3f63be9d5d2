/* What set_up.S shares with C++. */
#pragma once

#define ORDER_BYTES 64
/* In data memory, three addresses: the first order, the end of the orders, and where their commands go. */
#define SET_UP_TASK 0x100
/* The most that a triangle takes, for the model of frame time. */
#define SET_UP_INSTRUCTIONS 167
