/* What geometry.S shares with C++. */
#pragma once

#define ORDER_BYTES 64
#define PLAIN_ORDER 0
#define VIEW_ORDER 1
#define BATCH_ORDER 2
/* In data memory, three addresses: the first order, the end of the orders, and where their commands go. */
#define GEOMETRY_TASK 0xF10
