#include "cli/program.h"

int main(int argc, char** argv) { return lambent::run_program({argv + 1, argv + argc}, lambent::Terminal::standard()); }
