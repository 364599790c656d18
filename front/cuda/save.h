// Writing one launch of a program as a workload.
#ifndef FRONT_CUDA_SAVE_H
#define FRONT_CUDA_SAVE_H

#include "driver/live/driver.h"

// Makes the folder, and puts launch.wl there with the code and the memory that the launch can reach.
bool save_launch(const Snapshot *snapshot, const char *folder, Error *error);

#endif
