find_package(Vulkan REQUIRED)
find_package(Threads REQUIRED)

set(fault_layer_folder ${CMAKE_BINARY_DIR}/fault_layer)

add_library(vksynctest_fault_layer MODULE
  api/command_pools.cpp
  api/device.cpp
  api/entry.cpp
  api/events.cpp
  api/fences.cpp
  api/instance.cpp
  api/mip_tails.cpp
  api/queues.cpp
  api/record_sync.cpp
  api/record_work.cpp
  api/resources.cpp
  api/semaphores.cpp
  capture/recorder.cpp
  capture/transitions.cpp
  faults/bind_faults.cpp
  faults/cost_faults.cpp
  faults/dependency_faults.cpp
  faults/event_faults.cpp
  faults/host_faults.cpp
  faults/image_faults.cpp
  faults/mapping_faults.cpp
  faults/recording_faults.cpp
  faults/remapping_faults.cpp
  faults/selection.cpp
  faults/submit_faults.cpp
  faults/visibility_faults.cpp
  order/command_order.cpp
  order/graph.cpp
  order/lanes.cpp
  order/queue_order.cpp
  order/stages.cpp
  run/replayer.cpp
  run/scheduler.cpp)
# A layer reaches Vulkan through the loader's chain, so it takes the headers and not the library.
target_include_directories(vksynctest_fault_layer PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(vksynctest_fault_layer SYSTEM PRIVATE ${Vulkan_INCLUDE_DIRS})
target_compile_features(vksynctest_fault_layer PRIVATE cxx_std_20)
target_link_libraries(vksynctest_fault_layer PRIVATE vksynctest_warnings Threads::Threads)
set_target_properties(vksynctest_fault_layer PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  LIBRARY_OUTPUT_DIRECTORY $<1:${fault_layer_folder}>)
file(GENERATE OUTPUT ${fault_layer_folder}/VkLayer_vksynctest_faults.json
  INPUT ${CMAKE_CURRENT_SOURCE_DIR}/manifest.json.in)

add_executable(vksynctest_list_faults list_faults.cpp)
target_compile_features(vksynctest_list_faults PRIVATE cxx_std_20)
target_link_libraries(vksynctest_list_faults PRIVATE vksynctest_warnings)
set_target_properties(vksynctest_list_faults PROPERTIES
  OUTPUT_NAME list-faults
  RUNTIME_OUTPUT_DIRECTORY $<1:${fault_layer_folder}>)
add_dependencies(vksynctest_fault_layer vksynctest_list_faults)
